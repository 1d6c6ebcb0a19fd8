"""The REST API: parse, authorise, call a service or report, render."""
