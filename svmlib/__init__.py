"""Support vector machines in NumPy alone."""

from svmlib import kernels, moved
from svmlib.base.exceptions import NotFittedError
from svmlib.data import read_libsvm, read_table
from svmlib.language import use_language
from svmlib.models.feature_maps import Nystroem, RandomFourier
from svmlib.models.linear_svc import LinearSVC
from svmlib.models.nu_svc import NuSVC
from svmlib.models.nu_svr import NuSVR
from svmlib.models.one_class import OneClassSVM
from svmlib.models.platt import PlattScaling
from svmlib.models.svc import SVC
from svmlib.models.svr import SVR
from svmlib.search import grid_search
from svmlib.solver.errors import ConvergenceWarning, NotSeparableError
from svmlib.store import load, read_libsvm_model, save, write_libsvm_model

__all__ = [
    "SVC",
    "SVR",
    "ConvergenceWarning",
    "LinearSVC",
    "NotFittedError",
    "NotSeparableError",
    "NuSVC",
    "NuSVR",
    "Nystroem",
    "OneClassSVM",
    "PlattScaling",
    "RandomFourier",
    "grid_search",
    "kernels",
    "load",
    "read_libsvm",
    "read_libsvm_model",
    "read_table",
    "save",
    "use_language",
    "write_libsvm_model",
]

moved.install()

__getattr__ = moved.old_attributes(__name__)
