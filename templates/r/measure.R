{# The function that gives the distances between the rows of a table. #}
{% set metric = result.options.metric %}
{% if metric.name == "euclidean" %}
measure <- function(rows) dist(rows)
{% elif metric.name == "sqeuclidean" %}
measure <- function(rows) dist(rows)^2
{% elif metric.name == "manhattan" %}
measure <- function(rows) dist(rows, "manhattan")
{% elif metric.name == "chebyshev" %}
measure <- function(rows) dist(rows, "maximum")
{% elif metric.name == "correlation" %}
measure <- function(rows) as.dist(1 - cor(t(rows)))
{% elif metric.name == "power" %}
measure <- function(rows) dist(rows, "minkowski", p = {{ metric.power }})^({{ metric.power }} / {{ metric.root }})
{% elif metric.name == "gower" %}
measure <- function(rows) as.dist(apply(rows, 1, function(row) colMeans(pmin(abs(t(rows) - row), 1))))
{% elif metric.name == "braycurtis" %}
measure <- function(rows) dist(rows, "manhattan") / as.dist(outer(rowSums(rows), rowSums(rows), "+"))
{% else %}
measure <- function(rows) as.dist(apply(rows, 1, function(row) colMeans(t(rows) != row)))
{% endif %}
