{# What joining and k-means share. It needs `d`, the distances of the judged objects, and `cluster`. #}
sizes <- tabulate(cluster)
{% if result.count > 1 %}
own <- cluster[judged]
totals <- rowsum(as.matrix(d), own)
present <- as.vector(table(own))
cell <- cbind(match(own, rownames(totals)), seq_along(own))
a <- totals[cell] / pmax(present[cell[, 1]] - 1, 1)
b <- apply(replace(totals / present, cell, Inf), 2, min)
silhouette <- ifelse(present[cell[, 1]] > 1 & pmax(a, b) > 0, (b - a) / pmax(a, b), 0)
{% else %}
silhouette <- NA
{% endif %}
membership <- data.frame(cluster = cluster)
{% if not result.sampled and result.count > 1 %}
membership$silhouette <- silhouette
{% endif %}
{% if result.rest is not none %}
{{ _("The same analysis without the remote objects.") | comment }}
regular <- seq_along(cluster)[-({{ result.remote }} + 1)]
membership$without_remote <- NA
membership$without_remote[regular] <- local({
report <- function(name, value) NULL
groups <- groups[regular]
blocks <- lapply(blocks, function(block) block[regular, , drop = FALSE])
categories <- lapply(categories, function(column) column[regular])
{% if result.dataset.kind == "data" %}
x <- as.matrix(x)[regular, apply(x[regular, , drop = FALSE], 2, sd) > 0, drop = FALSE]
{% else %}
x <- x[regular, regular]
{% endif %}
{% with result = result.rest %}
{% include "r/" ~ result.analysis ~ ".R" %}
{% endwith %}
cluster
})
{% endif %}
report("membership", membership)
report("sizes", data.frame(size = sizes, percent = 100 * sizes / sum(sizes)))
{% if result.has_means %}
means <- t(rowsum(x, cluster) / sizes)
colnames(means) <- paste0("C", seq_along(sizes))
report("means", cbind(means, all = colMeans(x)))
{% endif %}
{% if result.has_means and result.count > 1 and not result.options.supplementary %}
report("sds", `colnames<-`(t(matrix(apply(x, 2, tapply, cluster, sd), length(sizes))), colnames(means)))
{% endif %}
{% if result.supplementary_tests is not none %}
{% if result.describes_rest %}
described <- membership$without_remote
{% else %}
described <- cluster
{% endif %}
p <- c()
{% for name in result.dataset.blocks["supplementary"].numbers.columns %}
p[{{ name }}] <- kruskal.test(blocks$supplementary[, {{ name }}], described)$p.value
{% endfor %}
{% for name in result.dataset.blocks["supplementary"].categories.columns %}
crossed <- table(categories[[{{ name }}]], described)
crossed <- crossed[rowSums(crossed) > 0, , drop = FALSE]
{% if name in result.supplement.exact %}
p[{{ name }}] <- tryCatch(fisher.test(crossed), error = function(e) fisher.test(crossed, simulate.p.value = TRUE))$p.value
{% else %}
p[{{ name }}] <- suppressWarnings(chisq.test(crossed, correct = FALSE))$p.value
{% endif %}
{% endfor %}
report("supplementary_tests", data.frame(p = p, holm_p = p.adjust(p, "holm")))
{% endif %}
fit$silhouette <- mean(silhouette)
{% if result.cross_table is not none %}
crossed <- unclass(table(groups, factor(cluster, labels = paste0("C", seq_along(sizes)))))
report("cross_table", crossed)
pairs <- c(sum(choose(rowSums(crossed), 2)), sum(choose(colSums(crossed), 2)))
expected <- prod(pairs) / choose(sum(crossed), 2)
fit$adjusted_rand <- (sum(choose(crossed, 2)) - expected) / (mean(pairs) - expected)
{% endif %}
report("fit", fit)
{{ _("The comparison with chance and the stability rest on statreport's own random numbers. For the stability, see clusterboot in the package fpc.") | comment }}
