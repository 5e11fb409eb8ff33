from . import gymnasium as gymnasium
from . import openspiel as openspiel
from . import pettingzoo as pettingzoo
from .encoding import encoding_for as encoding_for
from .learners import seat as seat
