"""When background jobs are due. The sweep imports these, so they stay light."""
