"""The lessons as live web pages, run and drawn by Voilà inside a Jupyter server."""
