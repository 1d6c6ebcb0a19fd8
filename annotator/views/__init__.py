"""Pages: parse, authorise, call a service or report, render."""
