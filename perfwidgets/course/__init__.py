"""Getting the lessons out of the package: as notebooks, as live pages, or as a book."""
