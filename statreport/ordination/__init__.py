"""What the analyses that place cases and variables on axes share: PCA, factor analysis, CA, MCA, MDS and ICA."""
