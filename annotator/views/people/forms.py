"""Forms for signing in, passwords and invitations."""

from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.contrib.auth.models import User
from django.http import HttpRequest

from annotator.addresses import address_of
from annotator.errors import TooMany
from annotator.services import accounts, limits

_PASSWORD_HELP = "At least 8 characters, and not a common password."


class SignInForm(auth.AuthenticationForm):
    error_messages = {
        **auth.AuthenticationForm.error_messages,
        "invalid_login": "The username or the password is wrong.",
    }

    def clean(self) -> dict[str, Any]:
        if self.errors or self.request is None:
            return self.cleaned_data
        name, address = self.cleaned_data["username"], address_of(self.request)
        _count_attempt(name, address)
        if user := accounts.find_user(name):
            self.cleaned_data["username"] = user.username
        super().clean()
        limits.forgive_sign_in(name, address)
        return self.cleaned_data


class NewPasswordForm(auth.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(user, data)
        _reword(self.fields["new_password1"], self.fields["new_password2"])


class ChangePasswordForm(auth.PasswordChangeForm):
    def __init__(self, request: HttpRequest, user: User, data: Any = None) -> None:
        super().__init__(user, data)
        self.address = address_of(request)
        self.fields["old_password"].label = "Current password"
        self.fields["old_password"].widget.attrs.pop("autofocus", None)
        _reword(self.fields["new_password1"], self.fields["new_password2"])

    def clean_old_password(self) -> str:
        _count_attempt(self.user.username, self.address)
        password = super().clean_old_password()
        limits.forgive_sign_in(self.user.username, self.address)
        return password


class NewAccountForm(auth.UserCreationForm[User]):
    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        self.fields["username"].help_text = "Your name or e-mail address, without spaces."
        _reword(self.fields["password1"], self.fields["password2"])


class InviteeForm(forms.Form):
    invitee = forms.CharField(
        label="Who is it for?",
        max_length=100,
        help_text="A reminder for you. They choose their own username.",
    )


class TokenForm(forms.Form):
    name = forms.CharField(label="What is it for?", max_length=100)


def _count_attempt(name: str, address: str) -> None:
    try:
        limits.count_sign_in(name, address)
    except TooMany as error:
        raise forms.ValidationError(str(error), code="too_many") from error


def _reword(first: forms.Field, second: forms.Field) -> None:
    first.help_text = _PASSWORD_HELP
    second.label, second.help_text = f"{first.label}, again", ""
