"""Settings of the OpenAPI schema. Imported by settings.py, so it names code and imports none."""

SPECTACULAR_SETTINGS = {
    "TITLE": "Locative API",
    "VERSION": "1",
    "DESCRIPTION": (
        "Send `Authorization: Bearer TOKEN`. A researcher's token comes from the Account page or "
        "`locative token`; a participant's comes from joining. Lists come a page at a time: follow "
        '`next` until it is null. An error is a 4xx with `{"detail": "a readable message"}`.'
    ),
    "OAS_VERSION": "3.1.0",
    "DEFAULT_GENERATOR_CLASS": "annotator.api.data.schema.Generator",
    "SCHEMA_PATH_PREFIX": r"/api(/studies/\{slug\}(?=/.))?",
    "PATH_CONVERTER_OVERRIDES": {"id": {"type": "integer", "minimum": 0}},
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": [],  # choices stay in place, rather than under generated names
}
