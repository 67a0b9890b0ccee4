g <- droplevels(groups[!is.na(groups)])
sizes <- tapply(counts[!is.na(groups)], g, sum)
report("sizes", cbind(size = sizes, percent = 100 * sizes / sum(sizes)))
{% if result.dataset.p %}
y <- x[!is.na(groups), , drop = FALSE]
for_each <- function(f) do.call(rbind, lapply(setNames(nm = colnames(y)), function(name) f(y[, name])))
report("means", for_each(function(v) tapply(v, g, mean)))
report("sds", for_each(function(v) tapply(v, g, sd)))
report("medians", for_each(function(v) tapply(v, g, median)))
or_missing <- function(test) tryCatch(suppressWarnings(test), error = function(e) list(statistic = NA, parameter = c(NA, NA), p.value = NA))
if (max(sizes) <= 5000) report("normality", for_each(function(v) tapply(v, g, function(part) or_missing(shapiro.test(part))$p.value)))
report("tests", for_each(function(v) {
  usual <- anova(lm(v ~ g))
  welch <- or_missing(oneway.test(v ~ g))
  levene <- anova(lm(abs(v - ave(v, g)) ~ g))
  kruskal <- kruskal.test(v, g)
  c(f = usual$F[1], df1 = usual$Df[1], df2 = usual$Df[2], p = usual$P[1], eta2 = usual$Sum[1] / sum(usual$Sum),
    welch_f = welch$statistic[[1]], welch_df2 = welch$parameter[[2]], welch_p = welch$p.value,
    levene_f = levene$F[1], levene_p = levene$P[1], kruskal_h = kruskal$statistic[[1]], kruskal_p = kruskal$p.value)
}))
{% if result.group_count == 2 %}
report("two_groups", for_each(function(v) {
  usual <- or_missing(t.test(v ~ g, var.equal = TRUE))
  welch <- or_missing(t.test(v ~ g))
  ranks <- or_missing(wilcox.test(v ~ g))
  c(t = usual$statistic[[1]], p = usual$p.value, d = usual$statistic[[1]] * sqrt(sum(1 / sizes)),
    welch_t = welch$statistic[[1]], welch_df = welch$parameter[[1]], welch_p = welch$p.value,
    u = min(ranks$statistic, prod(sizes) - ranks$statistic), u_p = ranks$p.value)
}))
{% endif %}
{{ _("R gives the second group less the first, so its signs are turned.") | comment }}
report("pairs", for_each(function(v) {
  tukey <- TukeyHSD(aov(v ~ g))$g
  cbind(difference = -tukey[, "diff"], low = -tukey[, "upr"], high = -tukey[, "lwr"], p = tukey[, "p adj"])
}))
{% if result.together != "untested" %}
y <- y[, 1 + {{ result.independent }}]
criteria <- c(wilks = "Wilks", pillai = "Pillai", hotelling = "Hotelling-Lawley", roy = "Roy")
report("manova", t(sapply(criteria, function(test) {
  setNames(summary(manova(y ~ g), test = test, tol = 0)$stats[1, -1], c("value", "f", "df1", "df2", "p"))
})))
{% endif %}
{% if result.covariances != "untested" %}
each <- lapply(levels(g), function(level) cov(y[g == level, ]))
freedom <- as.vector(sizes) - 1
log_det <- function(s) as.vector(determinant(s)$modulus)
m <- sum(freedom) * log_det(Reduce(`+`, Map(`*`, each, freedom)) / sum(freedom)) - sum(freedom * sapply(each, log_det))
p <- ncol(y)
chi2 <- m * (1 - (sum(1 / freedom) - 1 / sum(freedom)) * (2 * p^2 + 3 * p - 1) / (6 * (p + 1) * (nlevels(g) - 1)))
df <- p * (p + 1) * (nlevels(g) - 1) / 2
report("box", cbind(m = m, chi2 = chi2, df = df, p = pchisq(chi2, df, lower.tail = FALSE)))
{% endif %}
{% endif %}
{% if result.crossed %}
crossed <- lapply(categories[{{ result.crossed | list }}], function(category) {
  table <- xtabs(counts[!is.na(groups)] ~ category[!is.na(groups)] + g)
  table[rowSums(table) > 0, , drop = FALSE]
})
report("cross_table", do.call(rbind, crossed))
set.seed({{ result.options.seed }})
report("independence", t(mapply(function(table, exact, simulated) {
  table <- table[, colSums(table) > 0, drop = FALSE]
  if (min(dim(table)) < 2) return(c(chi2 = NA, df = 0, p = NA, cramer_v = NA, exact_p = NA))
  test <- suppressWarnings(chisq.test(table, correct = FALSE))
  c(chi2 = test$statistic[[1]], df = test$parameter[[1]], p = test$p.value,
    cramer_v = sqrt(test$statistic[[1]] / sum(table) / (min(dim(table)) - 1)),
    exact_p = if (!exact) NA else fisher.test(table, workspace = 2e7, simulate.p.value = simulated, B = 20000)$p.value)
}, crossed, {{ result.decisions["test"][result.dataset.p:] }} == "fisher", {{ result.independence["is_simulated"] }})))
{% endif %}
