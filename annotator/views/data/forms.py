"""The forms of the Data page."""

from django import forms
from django.http import QueryDict

from annotator.reports.exports.selection import SWITCHES, Selection
from annotator.reports.releases.details import HELP, LICENCES, MAX_NAME_LENGTH, MAX_TEXT_LENGTH

_FORMATS = {
    "csv": "CSV: one row an answer, for spreadsheets and R",
    "jsonl": "JSON Lines: one pair a line",
    "json": "JSON: the pairs, with the vocabulary and settings",
    "captions": "Captions: a description of each photo, as COCO JSON",
}


class DownloadForm(forms.Form):
    format = forms.ChoiceField(choices=_FORMATS.items(), initial="csv", widget=forms.RadioSelect)

    def __init__(self, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id="download-%s")
        for name, meaning in SWITCHES.items():
            self.fields[name] = forms.BooleanField(label=meaning, required=False)
        self.fields["since"] = forms.DateTimeField(
            label="Only pairs changed since (UTC)",
            required=False,
            widget=forms.DateTimeInput({"type": "datetime-local"}),
        )

    def selection(self) -> Selection:
        return Selection(**{name: self.cleaned_data[name] for name in (*SWITCHES, "since")})


def _lines(name: str, label: str, hint: str = "") -> forms.CharField:
    return forms.CharField(
        label=label,
        required=False,
        max_length=MAX_TEXT_LENGTH,
        help_text=f"{HELP[name]}{hint}.",
        widget=forms.Textarea({"rows": 2}),
    )


class ReleaseForm(forms.Form):
    """Only the fields: ``Details.check`` has the rules."""

    creators = _lines("creators", "Creators", ", one a line")
    organisation = forms.CharField(
        required=False, max_length=MAX_NAME_LENGTH, help_text=f"{HELP['organisation']}."
    )
    licence = forms.CharField(
        label="Licence of the answers",
        widget=forms.TextInput({"list": "licences", "autocomplete": "off"}),
        help_text=f"{', '.join(terms.name for terms in LICENCES.values())}, or another's address.",
    )
    description = _lines("description", "Description (optional)")
    url = forms.CharField(label="Address (optional)", required=False, help_text=f"{HELP['url']}.")
    photo_credit = _lines("photo_credit", "Photo credit", "; needed if you include the photos")
    photos = forms.BooleanField(label=HELP["photos"], required=False)
    completed = forms.BooleanField(label=HELP["completed"], required=False)
    unassisted = forms.BooleanField(label=HELP["unassisted"], required=False)

    def clean_creators(self) -> list[str]:
        return str(self.cleaned_data["creators"]).splitlines()
