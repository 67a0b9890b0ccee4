"""What joining and k-means share: once objects are in clusters, both describe and judge them in the same way."""
