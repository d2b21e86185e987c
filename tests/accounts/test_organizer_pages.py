from tests.support.contest import expect, new_organizer
from tournament.models import Invitation

PAGE = "settings/organizers/"


def test_an_invitation_is_shown_with_its_link_once_however_often_it_is_asked_for(contest):
    cup = contest()
    cup.submit(PAGE, {"invitee": "<b>小李</b>"})
    page = cup.submit(PAGE, {"invitee": "<b>小李</b>"}).text
    assert f"http://testserver/k/account/{Invitation.objects.get().token}/" in page
    assert "&lt;b&gt;小李" in page
    assert "Invited &lt;b&gt;小李" in cup.visit("log/").text


def test_a_link_that_no_other_device_could_open_says_so(contest):
    cup = contest()
    assert "only on this computer" not in cup.submit(PAGE, {"invitee": "小李"}).text
    assert "only on this computer" in cup.browser.get(f"/o/{cup.slug}/{PAGE}", headers={"Host": "127.0.0.1"}).text


def test_revoking_twice_is_explained(contest):
    cup = contest()
    cup.submit(PAGE, {"invitee": "小李"})
    revoke = f"{PAGE}invitations/{Invitation.objects.get().pk}/revoke/"
    assert "no longer works" in cup.submit(revoke).text
    assert "already been used, been revoked or expired" in cup.submit(revoke).text


def test_removing_asks_first_and_then_logs_the_reason(contest):
    cup, colleague = contest(), new_organizer()
    cup.event.organizers.add(colleague)
    remove = f"{PAGE}{colleague.pk}/remove/"
    assert "no longer be able to manage" in cup.visit(remove).text
    assert colleague.events.exists()
    cup.submit(remove, {"reason": "调离"})
    assert not colleague.events.exists()
    assert cup.get("log/")[-1]["reason"] == "调离"


def test_an_organizer_may_leave_unless_they_are_the_last(contest):
    cup = contest()
    leave = f"{PAGE}{cup.organizer.pk}/remove/"
    assert "without an organizer" in expect(cup.submit(leave), 400).text
    cup.event.organizers.add(new_organizer())
    assert "My events" in expect(cup.submit(leave), 200).text
    expect(cup.visit(PAGE), 403)
