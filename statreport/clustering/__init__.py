"""What joining and k-means share: once objects are in clusters, both describe and judge them in the same way.

A result is built in layers, each a subclass of the last: `ClusteringSpace` scales the values, `Division` holds the
clusters, `JudgedDivision` their verdicts, `Portrait` what they are like, and `Partition` the remaining tables.
"""
