"""What a Python user would write: usual.py FILE pca|regression|discriminant|ward"""

import sys

import pandas as pd

path, job = sys.argv[1:]
table = pd.read_csv(path)
groups = table.pop("group") if "group" in table else None
values = table.to_numpy()
if job == "pca":
    from sklearn.decomposition import PCA
    from sklearn.preprocessing import scale

    model = PCA().fit(scale(values))
    print(model.explained_variance_[:10], model.components_[:2, :10])
elif job == "regression":
    import statsmodels.api as sm

    print(sm.OLS(values[:, 0], sm.add_constant(values[:, 1:])).fit().summary())
elif job == "discriminant":
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

    model = LinearDiscriminantAnalysis(solver="eigen").fit(values, groups)
    print(model.explained_variance_ratio_, pd.crosstab(groups, model.predict(values)))
else:
    from fastcluster import linkage_vector
    from scipy.cluster.hierarchy import fcluster

    merges = linkage_vector((values - values.mean(axis=0)) / values.std(axis=0, ddof=1), method="ward")
    print(pd.Series(fcluster(merges, t=5, criterion="maxclust")).value_counts())
