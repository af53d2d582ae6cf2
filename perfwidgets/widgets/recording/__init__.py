"""Recording every state of a panel, for a web page that plays it with no Python."""
