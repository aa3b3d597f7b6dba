import httpx
import pytest

from ehsaas.studio.client import Studio, StudioError, json_of


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("\n<html><h1>Server Error</h1></html>", "an error page. Its own log says why."),
        ('{"detail": "No."}', "No."),
    ],
)
def test_an_error_gives_label_studios_words_and_never_its_html(body, cause):
    with pytest.raises(StudioError) as refusal, Studio("http://127.0.0.1:1", "token").errors():
        json_of(httpx.Response(500, text=body))
    assert str(refusal.value).endswith(f"answered 500: {cause}")
