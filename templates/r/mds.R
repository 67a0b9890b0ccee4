{% set options = result.options %}
{% include "r/axes.R" %}
{% if result.dataset.kind == "distances" %}
d <- as.dist(x)
{% elif result.dataset.kind == "correlations" %}
d <- as.dist(sqrt(pmax(2 - 2 * x, 0)))
{% else %}
{% if options.scale == "range" %}
{% include "r/ranges.R" %}
{% elif options.scale == "standardized" %}
points <- scale(x)
{% else %}
points <- x
{% endif %}
{% include "r/measure.R" %}
d <- measure(points)
{% endif %}
classical <- cmdscale(d, k, eig = TRUE)
real <- c(head(classical$eig, {{ result.classical.rank }}), tail(classical$eig, {{ result.classical.eigenvalues | length - result.classical.rank }}))
report("eigenvalues", shares(real, sum(abs(real))))
{% if result.is_nonmetric %}
{{ _("This step needs the package {name}.", name="vegan") | comment }}
{% if options.starts or result.count == 1 %}
{{ _("The report's wider search has no equal in R. So this starts from the report's map, and checks its stress.") | comment }}
start <- {{ result.coordinates }}
{% else %}
{{ _("Its search takes another path, and now and then ends in another map.") | comment }}
start <- classical$points
{% endif %}
found <- vegan::monoMDS(
  signif(d, 12), start, k = k, maxit = 5000, smin = 1e-7, sfgrmin = 1e-12, sratmax = 1 - 1e-10, scaling = FALSE
)
points <- prcomp(found$points)$x
points <- points * sqrt(sum(d^2) / sum(dist(points)^2))
stress <- found$stress
{% else %}
points <- classical$points
stress <- sqrt(sum((dist(points) - d)^2) / sum(d^2))
{% endif %}
points <- by_axis(points %*% diag(signs_of(points) * flips, k))
report("coordinates", points)
report("fit", cbind(stress = stress))
{% if result.dataset.kind == "data" %}
shown <- cbind({% if result.dataset.p %}x, {% endif %}blocks$supplementary)
{% for name in result.named_categories %}
shown <- cbind(shown, model.matrix(~ 0 + category, list(category = factor(categories[[{{ name }}]]))))
{% endfor %}
report("variable_correlations", cor(shown, points))
{% endif %}
