"""Reading and writing tables, and finding the responses that a user names."""
