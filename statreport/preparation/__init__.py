"""A table as it was read -> a Dataset, by the ordered steps of `pipeline.Preparation`.

`reshaping`, `table_steps`, `missing_codes` and `formula_steps` work on the table, `casting` gives its columns their
roles and chooses its cases, and `value_steps` work on the numbers. `new_cases` repeats the steps on cases to be
projected or predicted.
"""
