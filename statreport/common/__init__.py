"""Options, tables, figures and findings that more than one analysis presents."""
