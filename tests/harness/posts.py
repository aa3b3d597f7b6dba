from ehsaas.files import read_posts
from ehsaas.shipped import shipped

_examples = read_posts(shipped("examples") / "posts.csv")

# Text → label. The labels are a model's; here they only stand in for an annotator.
EXAMPLES = dict(zip(_examples.texts, _examples.labels, strict=True))
