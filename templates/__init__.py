"""Page templates, styles, fonts and message catalogues."""
