"use strict";
{# The workbench imports the pieces as a module. Here they are part of one plain script. #}
{% filter replace("\nexport ", "\n") %}{% include "pieces.js" %}{% endfilter %}
{% include "replay.js" %}
