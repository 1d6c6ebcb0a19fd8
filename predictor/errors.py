"""The one exception for faults that the user can mend."""


class InputError(ValueError):
    """Bad input. The message names the file or field and the cause, and is shown as it is."""
