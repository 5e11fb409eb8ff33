"""`tn.analysis.report` with its defaults, each in a fresh Python, once the kernels are compiled."""

import os
import subprocess
import sys
import time

if __name__ == "__main__":
    subprocess.run([sys.executable, "-m", "tentacles_nb.analysis"], check=True)
    for arguments in ('"reef"', '"consentacle"', '"reef", diagonals=True, beside={}'):
        program = f"import tentacles_nb as tn; tn.analysis.report({arguments}, progress=False)"
        began, used = time.perf_counter(), sum(os.times()[:4])
        subprocess.run([sys.executable, "-c", program], check=True)
        took, used = time.perf_counter() - began, sum(os.times()[:4]) - used
        print(f"report({arguments}): {took:.1f} s, and {used:.1f} s of processor time")
