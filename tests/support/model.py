"""A scripted OpenAI-compatible server. It tests our plumbing, and says nothing of a model's judgement."""

import json

from swarm.llm.asker import Asker
from swarm.llm.gateway import Completion
from tests.support.site import Answer


def completion(reply, finish_reason="stop"):
    message = {"role": "assistant", "content": reply if isinstance(reply, str) else json.dumps(reply)}
    body = {
        "id": "scripted",
        "object": "chat.completion",
        "created": 0,
        "model": "scripted",
        "choices": [{"index": 0, "message": message, "finish_reason": finish_reason}],
        "usage": {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110},
    }
    return Answer(json.dumps(body), headers={"Content-Type": "application/json"})


def text_of(messages):
    parts = [
        part
        for message in messages
        for part in (message["content"] if isinstance(message["content"], list) else [{"text": message["content"]}])
    ]
    return "\n".join(part.get("text", "[image]") for part in parts)


class ScriptedModel:
    """`script` gets a request's whole text. It returns prose, a dict, an Answer, or a route such as `hang`."""

    def __init__(self, serve, script):
        self._script, self.prompts = script, []
        self.site = serve({"POST /v1/chat/completions": self._answer})
        self.settings = {"name": "openai/scripted", "api_base": f"{self.site.url}/v1"}

    def _answer(self, handler):
        self.prompts.append(prompt := text_of(json.loads(handler.arrival.body)["messages"]))
        reply = self._script(prompt)
        return reply(handler) if callable(reply) else reply if isinstance(reply, Answer) else completion(reply)


class ScriptedGateway:
    """The same script without LiteLLM or a server."""

    def __init__(self, script):
        self._script, self.prompts = script, []

    async def sees(self, role):
        return False

    async def complete(self, request):
        self.prompts.append(prompt := "\n".join(message.text for message in request.messages))
        reply = self._script(prompt)
        return (
            reply
            if isinstance(reply, Completion)
            else Completion(reply if isinstance(reply, str) else json.dumps(reply))
        )

    def asker(self, secrets=(), emit=lambda event, images=None: None):
        return Asker(self, secrets, emit)
