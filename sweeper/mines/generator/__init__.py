"""Make boards that logic alone can clear."""
