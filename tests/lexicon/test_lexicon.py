import tomllib
from pathlib import Path

import pytest

from swarm import lexicon
from swarm.lexicon import begins_with, is_word_for, says

FILES = {file.stem: tomllib.loads(file.read_text()) for file in Path(lexicon.__file__).parent.glob("*.toml")}
GUARDING = ("delete", "destroy", "log_out", "log_in", "password", "rights", "one_time_code", "consent", "harmless")


def test_every_language_has_the_guarding_words_and_no_concept_of_its_own():
    languages = {name: concepts for name, concepts in FILES.items() if name != "code"}
    assert len(languages) >= 17
    for name, concepts in languages.items():
        assert set(GUARDING) <= set(concepts) <= {*FILES["en"], *FILES["code"]}, name


@pytest.mark.parametrize(
    ("concept", "texts"),
    [
        ("delete", ["Remover", "Cancella", "Kunde löschen", "この行を削除する", "Видалити", "حذف", "DeleteIcon"]),
        ("destroy", ["Cancel my Pro subscription", "End all sessions", "Konto deaktivieren", "结束所有会话"]),
        ("log_out", ["Sair", "Esci", "Se déconnecter", "退出登录", "Çıkış yap", "/auth/sign_out"]),
    ],
)
def test_words_are_found_in_any_language(concept, texts):
    assert [text for text in texts if not says(concept, text)] == []


def test_ordinary_words_of_one_language_are_not_guarded_in_another():
    labels = ["Nombre del cliente", "Wissen", "Cancel", "Cancelar", "Silver", "Banner", "Escape", "Todo", "Удалённо"]
    guarded = [(c, label) for c in ("delete", "destroy", "log_out", "several") for label in labels if says(c, label)]
    assert guarded == []


def test_no_harmless_word_reads_as_destructive():
    lists = (concepts.get(name, "") for concepts in FILES.values() for name in ("harmless", "takes_a_copy"))
    entries = [entry for words in lists for entry in words.split(",")]
    assert [entry for entry in entries if says("delete", entry) or says("destroy", entry)] == []


def test_a_word_at_the_start_and_a_word_alone():
    assert [begins_with("delete", text) for text in ("Delete it", "Never delete")] == [True, False]
    assert [is_word_for("delete", text) for text in ("_destroy", "can_delete")] == [True, False]
