from .sample import CLASSES as CLASSES
from .sample import Ignored as Ignored
from .sample import Sample as Sample
from .stream import training_crops as training_crops
from .stream import validation_images as validation_images
