"""Getting the lessons out of the package: as notebooks, or as a book."""
