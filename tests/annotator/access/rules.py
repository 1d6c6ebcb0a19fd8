"""Who may use each address, and by which methods. A new address needs a line here.

A rule is a set of visitors. Those whose name ends in "token" send a bearer token; the others
have only their cookies.
"""


def by_token_too(visitors):
    return visitors | {f"{name} token" for name in visitors}


ADMINISTRATOR = {"administrator"}
OWNERS = ADMINISTRATOR | {"owner"}
REVIEWERS = OWNERS | {"reviewer"}
READERS = REVIEWERS | {"reader"}
ACCOUNTS = READERS | {"other owner"}
PARTICIPANTS = {"participant", "fellow participant"}
EVERYONE = {"anonymous"} | by_token_too(ACCOUNTS | PARTICIPANTS | {"other participant"})

API_OWNERS, API_REVIEWERS, API_READERS = map(by_token_too, (OWNERS, REVIEWERS, READERS))
PASSES = by_token_too(PARTICIPANTS) - PARTICIPANTS

_TABLE = [
    (EVERYONE, "GET", "health api-schema api-export-schema api-reference"),
    (EVERYONE, "GET POST", "sign-in"),
    (EVERYONE, "POST", "sign-out"),
    # Whoever holds the secret in the address, or the study's key.
    (EVERYONE, "GET POST", "join invited invitation sign-in-link"),
    (EVERYONE, "POST", "api-join"),
    # Taking part
    (PARTICIPANTS, "GET", "annotate instructions"),
    (PARTICIPANTS, "GET POST", "withdraw"),
    (PASSES, "POST", "api-next api-finish"),
    ({"participant token"}, "PUT", "api-answer"),
    ({"participant token"}, "POST", "api-skip"),
    (by_token_too(READERS | {"participant"}), "GET", "photo"),
    # Accounts
    (ACCOUNTS, "GET", "home"),
    (ACCOUNTS, "GET POST", "account"),
    (ACCOUNTS, "POST", "new-token"),
    ({"owner"}, "POST", "revoke-token"),
    (OWNERS | {"other owner"}, "GET POST", "new-study"),
    (ADMINISTRATOR, "GET POST", "people"),
    (ADMINISTRATOR, "POST", "people-reset people-switch people-cancel"),
    (by_token_too(ACCOUNTS), "GET", "api-studies"),
    # A study's pages
    (READERS, "GET", "overview agreement prepositions pairs pair gallery image model model-run"),
    (READERS, "GET", "data download release-zip"),
    (READERS, "POST", "update-figures"),
    (REVIEWERS, "GET", "annotators annotator adjudicate"),
    (REVIEWERS, "GET POST", "pair-check"),
    (REVIEWERS, "POST", "decide exclusion"),
    (OWNERS, "GET", "setup preview payments personal-links-csv"),
    (OWNERS, "GET POST", "setup-upload setup-design setup-texts setup-work setup-recruiting"),
    (OWNERS, "GET POST", "setup-team setup-copy retract-release"),
    (OWNERS, "GET POST", "participants withdraw-participant personal-links"),
    (OWNERS, "POST", "setup-state setup-tick setup-new-key setup-delete revoke-link"),
    (OWNERS, "POST", "setup-role setup-reset setup-cancel model-change make-release"),
    # A study's API
    (API_READERS, "GET", "api-export-json api-export-jsonl api-export-csv api-export-captions"),
    (API_READERS, "GET", "api-study api-images api-image api-pairs api-pair api-answers"),
    (API_READERS, "GET", "api-jobs api-job api-releases api-release api-release-zip"),
    (API_READERS, "GET", "api-model api-models api-model-file api-descriptions api-description"),
    (API_READERS, "GET", "api-agreement api-progress api-usage"),
    (API_READERS, "POST", "api-predict"),
    (API_REVIEWERS, "GET", "api-adjudication"),
    (API_REVIEWERS, "POST", "api-decisions api-exclusions"),
    (API_REVIEWERS, "PUT", "api-check"),
    (API_OWNERS, "GET", "api-import"),
    (API_OWNERS, "POST", "api-imports api-releases api-models"),
    (API_OWNERS, "PATCH", "api-model"),
    (API_OWNERS, "DELETE", "api-release-zip"),
]

RULES = {}
for visitors, methods, names in _TABLE:
    for name in names.split():
        RULES.setdefault(name, {}).update(dict.fromkeys(methods.split(), visitors))

# They only lead elsewhere.
REDIRECTS = {"admin-sign-in": "/sign-in/", "admin-password": "/account/"}
SHOW_PLATFORM_IDS = {
    *("participants", "payments", "withdraw-participant", "personal-links", "personal-links-csv")
}
# They list all the studies or accounts that the visitor may know of.
LISTS = {"home", "api-studies", "people", "people-reset", "model"}
