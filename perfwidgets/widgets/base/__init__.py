"""What every widget shares: the theme, one state, and the calls into ipywidgets' internals."""
