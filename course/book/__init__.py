"""`course export`: the course as a static book that opens from disk."""
