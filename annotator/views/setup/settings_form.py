"""A form over some of a study's settings. It passes text on: the service validates."""

from collections.abc import Callable, Mapping
from typing import Any

from django import forms

from annotator.models import Study
from annotator.models.secrets import digest
from annotator.services.studies import SettingsError, change_study
from annotator.services.studies.drafting import draft_of
from annotator.services.studies.values import as_text

_CLASH = (
    "Somebody changed this while you were editing. It is now “{}”. Save again to replace theirs."
)


def text(label: str, help_text: str = "", **attrs: Any) -> forms.CharField:
    return _field(label, help_text, forms.TextInput({"dir": "auto", **attrs}))


def lines(label: str, help_text: str = "", *, rows: int, **attrs: Any) -> forms.CharField:
    return _field(label, help_text, forms.Textarea({"rows": rows, "dir": "auto", **attrs}))


def number(label: str, help_text: str = "", **attrs: Any) -> forms.CharField:
    return _field(label, help_text, forms.NumberInput(attrs))


def choice(label: str, options: Mapping[str, str], help_text: str = "") -> forms.CharField:
    return _field(label, help_text, forms.RadioSelect(choices=list(options.items())))


def _field(label: str, help_text: str, widget: forms.Widget) -> forms.CharField:
    return forms.CharField(label=label, help_text=help_text, widget=widget, required=False)


class SettingsForm(forms.Form):
    """Saves only what the person changed, so a page left open undoes nobody else's work."""

    # A fingerprint of each setting as it was when the page was made.
    seen = forms.JSONField(widget=forms.HiddenInput, required=False)

    def __init__(self, study: Study, data: Any = None, *, proposal: Study | None = None) -> None:
        """``proposal`` fills the form with values that are not saved yet."""
        super().__init__(None if data is None else data.copy())
        self.study = study
        self.is_proposal = proposal is not None
        self.names = [name for name in self.fields if name != "seen"]
        self.initial = {name: self.shown(proposal or study, name) for name in self.names}
        self.stored = {name: self.shown(study, name) for name in self.names}
        self.initial["seen"] = {name: _fingerprint(text) for name, text in self.stored.items()}

    def shown(self, study: Study, name: str) -> str:
        if name.endswith("_share"):
            return f"{getattr(study, name) * 100:g}"
        return as_text(study, name)

    def draft(self) -> Study:
        """The study as saving would leave it. Raises SettingsError."""
        if not self.is_valid():
            raise SettingsError({name: str(faults[0]) for name, faults in self.errors.items()})
        return draft_of(self.study, self._changes())

    def save(self, tell: Callable[[str], object]) -> bool:
        """Whether it was saved; if not, the form holds the reasons."""
        if not self.is_valid() or self._note_clashes():
            return False
        try:
            change_study(self.study, self._changes(), tell)
        except SettingsError as error:
            for name, fault in error.faults.items():
                self.add_error(name if name in self.names else None, fault)
            return False
        return True

    def _seen(self) -> dict[str, str]:
        sent = self.cleaned_data["seen"]
        return dict(self.initial["seen"]) | (sent if isinstance(sent, dict) else {})

    def _changes(self) -> dict[str, str]:
        seen = self._seen()
        sent = {name: self.cleaned_data[name] for name in self.names if name in self.data}
        return {
            name: f"{text}%" if name.endswith("_share") else text
            for name, text in sent.items()
            if _fingerprint(text) != seen[name] and not self.fields[name].disabled
        }

    def _note_clashes(self) -> bool:
        seen, now = self._seen(), self.initial["seen"]
        clashes = [
            name
            for name in self._changes()
            if now[name] not in (seen[name], _fingerprint(self.cleaned_data[name]))
        ]
        for name in clashes:
            theirs = self.stored[name]
            self.add_error(name, _CLASH.format(theirs if len(theirs) < 300 else f"{theirs[:300]}…"))
        warned = seen | {name: now[name] for name in clashes}
        self.data["seen"] = self.fields["seen"].prepare_value(warned)  # type: ignore[index]
        return bool(clashes)


def _fingerprint(text: str) -> str:
    return digest(text.replace("\r\n", "\n").strip())[:12]
