{% set sample = result.sample %}
{% if sample.response in data.categories.columns %}
y <- as.numeric(categories[[{{ sample.response }}]] == {{ sample.outcomes[1] }})
{% elif result.is_logistic %}
y <- as.numeric(signif(blocks$response[, 1], 15) == as.numeric({{ sample.outcomes[1] }}))
{% else %}
y <- blocks$response[, 1]
{% endif %}
predictors <- list()
{% for each in result.offered %}
{% if each.level is none %}
predictors[[{{ each.name }}]] <- x[, {{ each.name }}]
{% else %}
predictors[[{{ each.name }}]] <- relevel(categories[[{{ each.name }}]], {{ each.baseline }})
{% endif %}
{% endfor %}
everyone <- data.frame(y = y, predictors)
known <- droplevels(everyone[!is.na(y), ])
design <- model.matrix(y ~ ., known)[, -1, drop = FALSE]
{% if sample.is_crowded or sample.usable | length == sample.predictors | length %}
report("correlations", cbind(r = cor(design, known$y)[, 1], p = apply(design, 2, function(v) cor.test(v, known$y)$p.value)))
{% endif %}
{% if result.has_model %}
fit_to <- function(cases) {
  {% if result.is_logistic %}
  whole <- function(formula) do.call("glm", list(formula, quote(binomial), cases, epsilon = 1e-12))
  {% else %}
  whole <- function(formula) do.call("lm", list(formula, cases))
  {% endif %}
  {% if result.options.stepwise == "forward" %}
  added <- step(whole(y ~ 1), reformulate(names(cases)[-1]), direction = "forward", trace = 0{% if sample.is_crowded %}, steps = {{ result.solution.moved | length }}{% endif %})
  whole(reformulate(c("1", intersect(names(cases), labels(terms(added)))), "y"))
  {% elif result.options.stepwise == "backward" %}
  step(whole(y ~ .), direction = "backward", trace = 0)
  {% else %}
  whole(y ~ .)
  {% endif %}
}
model <- fit_to(known)
found <- summary(model)
b <- coef(found)
design <- model.matrix(model)[, rownames(b)[-1], drop = FALSE]
vif <- c(NA, if (ncol(design)) diag(solve(cor(design))))
{% if result.is_logistic %}
reach <- qnorm(0.975) * b[, 2]
report("coefficients", cbind(
  b = b[, 1], se = b[, 2], z = b[, 3], p = b[, 4],
  odds_ratio = exp(b[, 1]), odds_low = exp(b[, 1] - reach), odds_high = exp(b[, 1] + reach), vif = vif
))
area <- function(y, p) (mean(rank(round(p, 12))[y == 1]) - (sum(y) + 1) / 2) / sum(y == 0)
report("fit", cbind(
  deviance = deviance(model), null_deviance = model$null.deviance, aic = AIC(model), auc = area(known$y, fitted(model))
))
outcome <- function(is_event) factor(is_event, c(FALSE, TRUE), {{ sample.outcomes }})
report("classification", unclass(table(outcome(known$y == 1), outcome(fitted(model) > {{ result.options.cutoff }}))))
{% else %}
limits <- confint(model)[rownames(b), , drop = FALSE]
report("coefficients", cbind(
  beta = c(NA, b[-1, 1] * apply(design, 2, sd) / sd(known$y)), b = b[, 1], se = b[, 2],
  {% if not result.model.is_exact %}
  t = b[, 3], p = b[, 4],
  {% endif %}
  low = limits[, 1], high = limits[, 2], vif = vif
))
{% endif %}
{% if not result.model.is_exact %}
{% if not result.is_logistic %}
report("fit", cbind(
  r2 = found$r.squared, adjusted_r2 = found$adj.r.squared, se = found$sigma, f = unname(found$fstatistic[1]), aic = AIC(model)
))
{% if result.assumptions and result.model.size %}
e <- residuals(model)
report("diagnostics", cbind(
  {% if sample.n <= 5000 %}
  shapiro_w = unname(shapiro.test(e)$statistic), shapiro_p = shapiro.test(e)$p.value,
  {% endif %}
  breusch_pagan = length(e) * summary(lm(e^2 ~ design))$r.squared, durbin_watson = sum(diff(e)^2) / sum(e^2)
))
{% endif %}
{% endif %}
report("cases", cbind(
  fitted = fitted(model), residual = residuals(model), studentized = rstudent(model),
  leverage = hatvalues(model), cook = cooks.distance(model)
))
{% endif %}
{% if result.generalization and not sample.is_crowded %}
{{ _("The test cases are those that the report drew.") | comment }}
held <- {{ result.trial.tested.rows }} + 1
parts <- list(training = everyone[setdiff(which(!is.na(y)), held), ], test = everyone[held, ])
second <- fit_to(droplevels(parts$training))
report("validation", t(sapply(parts, function(part) {
  predicted <- predict(second, part, type = "response")
  {% if result.is_logistic %}
  c(auc = area(part$y, predicted), correct = 100 * mean((predicted > {{ result.options.cutoff }}) == part$y))
  {% else %}
  c(rmse = sqrt(mean((part$y - predicted)^2)), mae = mean(abs(part$y - predicted)))
  {% endif %}
})))
{% endif %}
{% if result.unanswered.n and result.predictions | length %}
new <- everyone[is.na(y), ][{{ result.is_predictable }}, ]
{% if result.is_logistic %}
logit <- predict(model, new, se.fit = TRUE)
reach <- qnorm(0.975) * logit$se.fit
report("predictions", plogis(cbind(fitted = logit$fit, low = logit$fit - reach, high = logit$fit + reach)))
{% else %}
predicted <- cbind(predict(model, new, interval = "confidence"), predict(model, new, interval = "prediction")[, -1, drop = FALSE])
colnames(predicted) <- c("fitted", "low", "high", "prediction_low", "prediction_high")
report("predictions", predicted)
{% endif %}
{% endif %}
{% endif %}
