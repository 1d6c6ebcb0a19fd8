def test_a_post_without_the_last_slash_is_repeated_as_a_post(client, study):
    body = {"key": study.join_key, "consent": True}
    path = f"/api/studies/{study.slug}/participants"
    assert "token" in client.post(path, body, "application/json", follow=True).json()


def test_a_body_of_unstated_length_is_not_taken_for_an_empty_one(client, study):
    path = f"/api/studies/{study.slug}/participants/"
    reply = client.generic("POST", path, headers={"Transfer-Encoding": "chunked"})
    assert (reply.status_code, "Content-Length" in reply.json()["detail"]) == (411, True)
