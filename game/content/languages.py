"""The languages that the game has. Each has a catalogue in locales/, and docs/languages.md says how to add one."""

# Each one's own name for itself, by its code.
LANGUAGES = {
    "en": "English",
    "de": "Deutsch",
    "es": "Español",
    "fr": "Français",
    "id": "Bahasa Indonesia",
    "it": "Italiano",
    "pt-BR": "Português (Brasil)",
    "tr": "Türkçe",
    "ru": "Русский",
    "ja": "日本語",
    "zh-CN": "简体中文",
}
