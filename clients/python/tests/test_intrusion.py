import lyceum


def test_the_advice_follows_the_costs(client):
    files = "intrusion/network.json", "intrusion/eve.json"
    reply = client.respond(*files)
    assert (reply.responses[0].target, reply.approximate) == ("app", False)
    assert max(reply.hosts, key=lambda host: host.compromised).name == "web"
    dear = client.respond(*files, costs=lyceum.text('{"block_host": {"app": 1e6}}'), count=1)
    assert dear.responses[0].target != "app"
