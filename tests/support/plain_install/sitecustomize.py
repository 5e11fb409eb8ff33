import os
import sys

for name in os.environ["HIDDEN_MODULES"].split():
    sys.modules.setdefault(name, None)
