"""Signing up as the public does, with generated names."""

from tests.support.contest import expect, generated_team


def opened(contest, **settings):
    expect(contest.call("PATCH", "sign-up/", {"open": True, **settings}), 200)
    return contest


def apply(contest, number, **more):
    return contest.call("POST", "sign-ups/", generated_team(number, **more), client=contest.stranger)


def signed_up(contest, number, **more):
    return expect(apply(contest, number, **more), 201).json()


def own(contest, sign_up, method="GET", data=None):
    return getattr(contest.stranger, method.lower())(f"/api/v1/k/sign-ups/{sign_up['token']}/", data)


def list_units(contest, **quotas):
    return contest.call("PUT", "sign-up/units/", {"units": [{"name": n, "quota": q} for n, q in quotas.items()]})
