import base64
import hashlib

import pyotp
from hypothesis import given
from hypothesis import strategies as st

from swarm.records.totp import one_time_code


def test_the_standards_own_example_as_a_user_may_type_it():
    assert one_time_code("gezd gnbv gy3t qojq gezd gnbv gy3t qojq", 1111111109) == "081804"


@given(
    st.binary(min_size=16, max_size=40),
    st.integers(0, 2**32),
    st.sampled_from([6, 8]),
    st.sampled_from([30, 60]),
    st.sampled_from([hashlib.sha1, hashlib.sha256, hashlib.sha512]),
)
def test_codes_agree_with_another_library(secret, at, digits, period, digest):
    theirs = pyotp.TOTP(base64.b32encode(secret).decode(), digits=digits, interval=period, digest=digest)
    assert one_time_code(theirs.provisioning_uri(), at) == theirs.generate_otp(at // period)
