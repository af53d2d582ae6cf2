"""Marking a class: from handed-in answer files to a gradebook and a report."""
