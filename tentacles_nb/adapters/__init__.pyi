from . import gymnasium as gymnasium
from . import openspiel as openspiel
from . import pettingzoo as pettingzoo
from .learners import seat as seat
