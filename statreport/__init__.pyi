# Written by tools/api_reference.py.
from statreport.analyses.ca import ca as ca
from statreport.analyses.canonical import canonical as canonical
from statreport.analyses.cluster import cluster as cluster
from statreport.analyses.compare import compare as compare
from statreport.analyses.describe import describe as describe
from statreport.analyses.discriminant import discriminant as discriminant
from statreport.analyses.fa import fa as fa
from statreport.analyses.famd import famd as famd
from statreport.analyses.ica import ica as ica
from statreport.analyses.kmeans import kmeans as kmeans
from statreport.analyses.mca import mca as mca
from statreport.analyses.mds import mds as mds
from statreport.analyses.outliers import outliers as outliers
from statreport.analyses.pca import pca as pca
from statreport.analyses.rank import rank as rank
from statreport.analyses.regression import regression as regression
from statreport.analyses.reliability import reliability as reliability
from statreport.core.comment import Comment as Comment
from statreport.core.edit import Edit as Edit
from statreport.core.errors import StatreportError as StatreportError
from statreport.exploration import explore as explore
from statreport.recipe import run as run
from statreport.report import Report as Report
from statreport.report import plot as plot
from statreport.report import summary as summary

__version__: str
