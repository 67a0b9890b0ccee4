"""A table as it was read -> a Dataset."""
