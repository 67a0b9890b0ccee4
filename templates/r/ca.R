{{ _("The counts that shape the map.") | comment }}
N <- {{ result.observed }}
pearson <- suppressWarnings(chisq.test(N, correct = FALSE))
report("expected", pearson$expected)
report("chi2_contributions", pearson$residuals^2)
report("ratios", N / pearson$expected)
{% if result.whole_numbers %}
report("residuals", pearson$stdres)
report("test", cbind(chi2 = pearson$statistic, df = pearson$parameter, p = pearson$p.value))
{% endif %}
report("row_profiles", 100 * prop.table(N, 1))
report("column_profiles", 100 * prop.table(N, 2))
{% include "r/correspondence.R" %}
report("rows", overview(N, column_standard, column_mass, row_mass))
report("columns", overview(t(N), row_standard, row_mass, column_mass))
{% if result.extra_row_points.names | length %}
report("supplementary_rows", overview({{ result.counts.extra_rows }}, column_standard, column_mass))
{% endif %}
{% if result.extra_column_points.names | length %}
report("supplementary_columns", overview(t({{ result.counts.extra_columns }}), row_standard, row_mass))
{% endif %}
