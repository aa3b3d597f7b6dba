"""The one kind of error that users are meant to read."""


class EhsaasError(Exception):
    """A fault that the user can mend. Its message names the cause and the way out."""
