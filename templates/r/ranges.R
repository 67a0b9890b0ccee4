{# Each variable from 0 to 1, and then the codes of the categories. #}
{% if result.dataset.p %}
points <- apply(x, 2, function(values) (values - min(values)) / diff(range(values)))
{% else %}
points <- NULL
{% endif %}
{% for name in result.dataset.factors %}
points <- cbind(points, as.integer(factor(categories[[{{ name }}]])))
{% endfor %}
