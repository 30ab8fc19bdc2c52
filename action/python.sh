# shellcheck shell=bash
# setup-python leaves the job's environment alone. In a container, and on most self-hosted runners, its
# Python then cannot find its own libpython.
export LD_LIBRARY_PATH=${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
