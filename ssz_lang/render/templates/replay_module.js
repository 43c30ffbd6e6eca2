{% include "pieces.js" %}
{% include "replay.js" %}
