"""What the analyses that compare groups or predict share."""
