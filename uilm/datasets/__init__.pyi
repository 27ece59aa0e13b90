from .builder import DatasetBuilder as DatasetBuilder
from .sample import Ignored as Ignored
from .sample import Sample as Sample
from .store import open_dataset as open_dataset
