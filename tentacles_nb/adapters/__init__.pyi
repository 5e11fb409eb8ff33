from . import openspiel as openspiel
from . import pettingzoo as pettingzoo
