CREATE TABLE turnlog_annotations (
    body bigint NOT NULL,
    "position" bigint NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE turnlog_assignments (
    session_id text NOT NULL COLLATE pg_catalog."C",
    turn_id text NOT NULL COLLATE pg_catalog."C",
    runner text NOT NULL COLLATE pg_catalog."C",
    idle bigint NOT NULL
);
CREATE TABLE turnlog_bodies (
    "position" bigint NOT NULL,
    salt bytea,
    json text COLLATE pg_catalog."C",
    erased_by bigint
);
ALTER TABLE ONLY turnlog_bodies ALTER COLUMN json SET STATISTICS 0;
CREATE TABLE turnlog_copies (
    id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    source_id text NOT NULL COLLATE pg_catalog."C",
    turn_id text COLLATE pg_catalog."C",
    family_index bigint NOT NULL,
    "position" bigint NOT NULL
);
CREATE TABLE turnlog_creations (
    id text NOT NULL COLLATE pg_catalog."C",
    session_id text NOT NULL COLLATE pg_catalog."C",
    topic_id text NOT NULL COLLATE pg_catalog."C",
    directory text NOT NULL COLLATE pg_catalog."C",
    phase text NOT NULL COLLATE pg_catalog."C",
    settings bigint NOT NULL,
    owner text COLLATE pg_catalog."C",
    failure text COLLATE pg_catalog."C",
    failed bigint,
    host text COLLATE pg_catalog."C",
    unsettled bigint
);
CREATE TABLE turnlog_deltas (
    session_id text NOT NULL COLLATE pg_catalog."C",
    turn_id text NOT NULL COLLATE pg_catalog."C",
    number bigint NOT NULL,
    before bigint NOT NULL,
    commit bigint NOT NULL,
    version bigint NOT NULL,
    writer text NOT NULL COLLATE pg_catalog."C",
    sequence bigint NOT NULL,
    json text NOT NULL COLLATE pg_catalog."C"
);
ALTER TABLE ONLY turnlog_deltas ALTER COLUMN json SET STATISTICS 0;
CREATE TABLE turnlog_events (
    "position" bigint NOT NULL,
    stream text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    topic text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    "time" bigint NOT NULL,
    source_time bigint,
    host text NOT NULL COLLATE pg_catalog."C",
    command bigint NOT NULL,
    on_behalf_of text COLLATE pg_catalog."C",
    key text COLLATE pg_catalog."C",
    digest bytea,
    hash bytea NOT NULL
);
CREATE TABLE turnlog_families (
    id text NOT NULL COLLATE pg_catalog."C",
    current_id text NOT NULL COLLATE pg_catalog."C",
    activity bigint NOT NULL,
    active_at bigint NOT NULL,
    imported bigint NOT NULL,
    listing bigint NOT NULL,
    archived bigint NOT NULL,
    details bigint NOT NULL,
    owner text COLLATE pg_catalog."C",
    workspace text COLLATE pg_catalog."C"
);
CREATE TABLE turnlog_head (
    id bigint NOT NULL,
    format bigint NOT NULL,
    "position" bigint NOT NULL,
    "time" bigint NOT NULL,
    unscrubbed bigint NOT NULL,
    epoch bigint DEFAULT '0'::bigint NOT NULL,
    commits bigint DEFAULT '0'::bigint NOT NULL,
    erasures bigint DEFAULT '0'::bigint NOT NULL,
    key_store text COLLATE pg_catalog."C"
);
CREATE TABLE turnlog_holds (
    family_id text NOT NULL COLLATE pg_catalog."C",
    held bigint NOT NULL,
    "position" bigint NOT NULL
);
CREATE TABLE turnlog_leases (
    host text NOT NULL COLLATE pg_catalog."C",
    expires bigint NOT NULL
);
CREATE TABLE turnlog_messages (
    segment bigint NOT NULL,
    place bigint NOT NULL,
    body bigint NOT NULL,
    placed bigint NOT NULL,
    revision bigint NOT NULL,
    partial bigint NOT NULL,
    role text NOT NULL COLLATE pg_catalog."C",
    "time" bigint NOT NULL
);
CREATE TABLE turnlog_receipts (
    subject text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    document text NOT NULL COLLATE pg_catalog."C"
);
ALTER TABLE ONLY turnlog_receipts ALTER COLUMN document SET STATISTICS 0;
CREATE TABLE turnlog_request_texts (
    session_id text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    body bigint NOT NULL
);
CREATE TABLE turnlog_requests (
    session_id text NOT NULL COLLATE pg_catalog."C",
    turn_id text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    "time" bigint NOT NULL,
    revision bigint NOT NULL,
    parts text NOT NULL COLLATE pg_catalog."C",
    summary bigint,
    settings bigint
);
CREATE TABLE turnlog_segments (
    id bigint NOT NULL,
    session_id text NOT NULL COLLATE pg_catalog."C",
    parent bigint,
    base bigint NOT NULL,
    revision bigint NOT NULL,
    system_message bigint,
    system_count bigint NOT NULL,
    summary bigint,
    preview bigint
);
CREATE TABLE turnlog_sessions (
    id text NOT NULL COLLATE pg_catalog."C",
    presence text NOT NULL COLLATE pg_catalog."C",
    purged bigint NOT NULL,
    ready bigint NOT NULL,
    version bigint NOT NULL,
    root_id text NOT NULL COLLATE pg_catalog."C",
    family_id text NOT NULL COLLATE pg_catalog."C",
    parent_id text COLLATE pg_catalog."C",
    parent_turn_id text COLLATE pg_catalog."C",
    agent text COLLATE pg_catalog."C",
    owner text COLLATE pg_catalog."C",
    origin text COLLATE pg_catalog."C",
    workspace text COLLATE pg_catalog."C",
    created bigint NOT NULL,
    created_at bigint NOT NULL,
    updated_at bigint NOT NULL,
    details bigint,
    user_activity bigint NOT NULL,
    replaces bigint,
    segment bigint,
    length bigint NOT NULL,
    revision bigint NOT NULL,
    stamp bigint,
    system_message bigint,
    system_count bigint NOT NULL,
    preview bigint,
    summary bigint,
    turns bigint NOT NULL,
    span_turn_id text COLLATE pg_catalog."C",
    active_turn_id text COLLATE pg_catalog."C",
    active_start bigint,
    waiting bigint NOT NULL,
    usage text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE turnlog_snapshots (
    stream text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    topic text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE turnlog_spans (
    segment bigint NOT NULL,
    turn_id text NOT NULL COLLATE pg_catalog."C",
    start bigint NOT NULL,
    stop bigint NOT NULL,
    opens bigint NOT NULL
);
CREATE TABLE turnlog_state (
    session_id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    body bigint NOT NULL
);
CREATE TABLE turnlog_submissions (
    session_id text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    status text NOT NULL COLLATE pg_catalog."C",
    host text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE turnlog_summaries (
    "position" bigint NOT NULL,
    session_id text NOT NULL COLLATE pg_catalog."C",
    turn_id text NOT NULL COLLATE pg_catalog."C",
    covers bigint NOT NULL,
    in_turn bigint NOT NULL,
    beneath bigint
);
CREATE TABLE turnlog_system_messages (
    session_id text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    body bigint NOT NULL
);
CREATE TABLE turnlog_tags (
    family_id text NOT NULL COLLATE pg_catalog."C",
    tag text NOT NULL COLLATE pg_catalog."C",
    owner text COLLATE pg_catalog."C",
    activity bigint NOT NULL,
    active_at bigint NOT NULL
);
CREATE TABLE turnlog_thoughts (
    session_id text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    body bigint NOT NULL,
    toolset text NOT NULL COLLATE pg_catalog."C",
    number bigint NOT NULL
);
CREATE TABLE turnlog_turns (
    session_id text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    input bigint NOT NULL,
    message_id text COLLATE pg_catalog."C",
    number bigint,
    previous_id text COLLATE pg_catalog."C",
    next_id text COLLATE pg_catalog."C",
    inferred bigint NOT NULL,
    usage bigint,
    totals text COLLATE pg_catalog."C",
    additions bigint NOT NULL,
    reason bigint,
    deadline text COLLATE pg_catalog."C",
    stopped bigint NOT NULL,
    pauses bigint NOT NULL,
    started_at bigint NOT NULL,
    ended_at bigint
);
CREATE TABLE turnlog_typed_times (
    session_id text NOT NULL COLLATE pg_catalog."C",
    saved_at bigint NOT NULL
);
CREATE TABLE turnlog_unfinished (
    session_id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    item_id text NOT NULL COLLATE pg_catalog."C",
    shadowed bigint NOT NULL,
    host text COLLATE pg_catalog."C",
    turn_id text COLLATE pg_catalog."C",
    place bigint,
    due bigint,
    "position" bigint NOT NULL
);
CREATE TABLE turnlog_unsent (
    session_id text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    conflicts bigint NOT NULL,
    padding text NOT NULL COLLATE pg_catalog."C",
    document text NOT NULL COLLATE pg_catalog."C"
);
ALTER TABLE ONLY turnlog_unsent ALTER COLUMN document SET STATISTICS 0;
CREATE TABLE turnlog_usage (
    owner text NOT NULL COLLATE pg_catalog."C",
    day bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    amount text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE turnlog_usage_additions (
    session_id text NOT NULL COLLATE pg_catalog."C",
    turn_id text NOT NULL COLLATE pg_catalog."C",
    body bigint NOT NULL,
    totals text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE turnlog_versions (
    "position" bigint NOT NULL,
    original bigint NOT NULL,
    family_id text NOT NULL COLLATE pg_catalog."C",
    session_id text NOT NULL COLLATE pg_catalog."C",
    turn_id text NOT NULL COLLATE pg_catalog."C",
    source_id text NOT NULL COLLATE pg_catalog."C",
    source_turn_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE turnlog_workspaces (
    directory text NOT NULL COLLATE pg_catalog."C",
    merged_into text COLLATE pg_catalog."C",
    removed bigint NOT NULL
);
INSERT INTO turnlog_annotations VALUES (125, 126, 'notes');
INSERT INTO turnlog_annotations VALUES (130, 134, 'notes');
INSERT INTO turnlog_annotations VALUES (125, 147, 'replacement');
INSERT INTO turnlog_annotations VALUES (138, 147, 'replacement');
INSERT INTO turnlog_annotations VALUES (151, 158, 'replacement');
INSERT INTO turnlog_assignments VALUES ('sent', 't', 'default', 600000);
INSERT INTO turnlog_bodies VALUES (1, '\x68be4a7fc8ebac4fec5be89dfa92cae0', '{"title":"Lisbon","metadata":{"z":null,"a":[1.0,-0.0,1208925819614629174706176],"text":"NUL \u0000, lone \uD800, 😀, ''quoted''"}}', NULL);
INSERT INTO turnlog_bodies VALUES (2, '\x10657d51aaf1afe34e1ceca54926c771', '{"role":"system","content":"Be brief."}', NULL);
INSERT INTO turnlog_bodies VALUES (3, '\x4d59ac2b41489b6af9899436bb5a4b03', '{"role":"user","content":"Plan a weekend"}', NULL);
INSERT INTO turnlog_bodies VALUES (4, '\xf5344f5ae6ebdb3fe85b55f469fcbadb', '{"title":null,"metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (5, '\xda2e4aaa0fd0960da2f90af672a6520b', '{"role":"user","content":"Find a hotel"}', NULL);
INSERT INTO turnlog_bodies VALUES (6, '\x6b7cbad5c9f5848525f6b85e5b53a43b', '"Near the river"', NULL);
INSERT INTO turnlog_bodies VALUES (9, '\x2e680a27c5b1186cc7b2d24809cdbd72', '"NUL \u0000, lone \uD800, 😀, ''quoted''"', NULL);
INSERT INTO turnlog_bodies VALUES (10, '\x78d631d5cefaa3eff3b15206fb2a5073', '{"role":"assistant","content":null,"tool_calls":[{"id":"c1","type":"function","function":{"name":"look_up","arguments":"{}"}},{"id":"c2","type":"function","function":{"name":"look_up","arguments":"{}"}}]}', NULL);
INSERT INTO turnlog_bodies VALUES (11, '\xea112e8ad0b4ccc70869aa9f52f7b362', '{"role":"tool","tool_call_id":"c1","content":"done"}', NULL);
INSERT INTO turnlog_bodies VALUES (12, '\x3574e85e2dca268029006574083922e6', '{"z":null,"a":[1.0,-0.0,1208925819614629174706176],"text":"NUL \u0000, lone \uD800, 😀, ''quoted''"}', NULL);
INSERT INTO turnlog_bodies VALUES (13, '\x58ad0f83d6d7cd2d9ae44fd56bae862e', '{"role":"user","content":"And food?"}', NULL);
INSERT INTO turnlog_bodies VALUES (14, '\x20dfba0489bc9a32538e00863ecd1f4f', '{"role":"user","content":"Never mind"}', NULL);
INSERT INTO turnlog_bodies VALUES (18, '\x046d3141ca6949280e6ffb9ac131d0aa', '{"tokens":12,"model":"small"}', NULL);
INSERT INTO turnlog_bodies VALUES (22, '\x3badae6ae9a488e4a71b24cf3a156c8c', '{"role":"user","content":"A weekend was planned."}', NULL);
INSERT INTO turnlog_bodies VALUES (24, '\x140e730780f67970e2e31e84a22065f0', '{"title":"Lisbon in May","metadata":{"z":null,"a":[1.0,-0.0,1208925819614629174706176],"text":"NUL \u0000, lone \uD800, 😀, ''quoted''"}}', NULL);
INSERT INTO turnlog_bodies VALUES (27, '\x230d700496f5d8a46ccf411773abfdc3', '{"title":null,"metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (28, '\x020a02167be4cd604742fcad5a090b16', '{"role":"user","content":"0?"}', NULL);
INSERT INTO turnlog_bodies VALUES (29, '\xf9b656d61b29d251e76ad9551a9add44', '{"role":"assistant","content":"0."}', NULL);
INSERT INTO turnlog_bodies VALUES (30, '\x42aa232a432a9fc2aef312f5e3d72ca8', '{"role":"user","content":"1?"}', NULL);
INSERT INTO turnlog_bodies VALUES (31, '\xaf76b02f481afc43c9decc0eeb294d86', '{"role":"assistant","content":"1."}', NULL);
INSERT INTO turnlog_bodies VALUES (32, '\x0683c3e1624cfc9f638100613bbaa942', '{"role":"user","content":"2?"}', NULL);
INSERT INTO turnlog_bodies VALUES (33, '\x5a300d973adb20cdd8f7a3d202171be2', '{"role":"assistant","content":"2."}', NULL);
INSERT INTO turnlog_bodies VALUES (34, '\xd83f7bbe751e63a01be91ca18b9eeffc', '{"role":"user","content":"3?"}', NULL);
INSERT INTO turnlog_bodies VALUES (35, '\xc4d017412fc7dcacf5e50a5615845cfc', '{"role":"assistant","content":"3."}', NULL);
INSERT INTO turnlog_bodies VALUES (36, '\x9c1dd73585f33e705d22b75f3dd00a50', '{"role":"user","content":"4?"}', NULL);
INSERT INTO turnlog_bodies VALUES (37, '\x2aae1c6163db8ea63a32009ead21db4d', '{"role":"assistant","content":"4."}', NULL);
INSERT INTO turnlog_bodies VALUES (38, '\xba75f08bd82038360cf228a6fe1aa4ea', '{"role":"user","content":"5?"}', NULL);
INSERT INTO turnlog_bodies VALUES (39, '\x9d3c867ae887892739a26f3746ad46f8', '{"role":"assistant","content":"5."}', NULL);
INSERT INTO turnlog_bodies VALUES (40, '\x0dac870444ea7f1aa098b6f37abc2068', '{"role":"user","content":"6?"}', NULL);
INSERT INTO turnlog_bodies VALUES (41, '\xb128cbfb69553d8cecedb95929e41541', '{"role":"assistant","content":"6."}', NULL);
INSERT INTO turnlog_bodies VALUES (42, '\xe70a9e80fafc93f97b7a05e7764961d5', '{"role":"user","content":"7?"}', NULL);
INSERT INTO turnlog_bodies VALUES (43, '\x2b8c6b28045fc2012f7b28fc825fcf67', '{"role":"assistant","content":"7."}', NULL);
INSERT INTO turnlog_bodies VALUES (44, '\x8394b712d3e098ca41ec349602b2a0a3', '{"role":"user","content":"8?"}', NULL);
INSERT INTO turnlog_bodies VALUES (45, '\x54c33f6aefc403302504c983d8ff5643', '{"role":"assistant","content":"8."}', NULL);
INSERT INTO turnlog_bodies VALUES (46, '\x80718558bab3afd8357eac30d726936b', '{"role":"user","content":"9?"}', NULL);
INSERT INTO turnlog_bodies VALUES (47, '\xb585ceccc08f027bcbb7e5de15b1ac98', '{"role":"assistant","content":"9."}', NULL);
INSERT INTO turnlog_bodies VALUES (48, '\x109679c31fc2c298d222e2daa71d8ec1', '{"role":"user","content":"10?"}', NULL);
INSERT INTO turnlog_bodies VALUES (49, '\x4093bf5c027586f72b8e08067868cae8', '{"role":"assistant","content":"10."}', NULL);
INSERT INTO turnlog_bodies VALUES (50, '\xd4fd4b549d4dde785c9dd694070cfc1f', '{"role":"user","content":"11?"}', NULL);
INSERT INTO turnlog_bodies VALUES (51, '\xbd7569b605ed8840cfa012fc032e83d7', '{"role":"assistant","content":"11."}', NULL);
INSERT INTO turnlog_bodies VALUES (52, '\xe5180d37bc133322ece4e762e05f26d5', '{"role":"user","content":"12?"}', NULL);
INSERT INTO turnlog_bodies VALUES (53, '\xc33358c28f24eb00f287693b623411d7', '{"role":"assistant","content":"12."}', NULL);
INSERT INTO turnlog_bodies VALUES (54, '\xbda530d5fd1fd7146b13edc20198ad33', '{"role":"user","content":"13?"}', NULL);
INSERT INTO turnlog_bodies VALUES (55, '\x8f918ac04e6e8c66920f31cee3c2b292', '{"role":"assistant","content":"13."}', NULL);
INSERT INTO turnlog_bodies VALUES (56, '\x86e9f8cf022c56b432233b01aa40d220', '{"role":"user","content":"14?"}', NULL);
INSERT INTO turnlog_bodies VALUES (57, '\x614ccec2391390aa8572a805f1821571', '{"role":"assistant","content":"14."}', NULL);
INSERT INTO turnlog_bodies VALUES (58, '\xdb65cdaec68cdaa663c3545909f6dfce', '{"role":"user","content":"15?"}', NULL);
INSERT INTO turnlog_bodies VALUES (59, '\x201ff1d9645d23e44ca67a1a9d07d0d6', '{"role":"assistant","content":"15."}', NULL);
INSERT INTO turnlog_bodies VALUES (60, '\xd8a4c5527f7d5c19b29e9f21ec711399', '{"role":"user","content":"16?"}', NULL);
INSERT INTO turnlog_bodies VALUES (61, '\x3ab74d1a1e86aee6160c570970317dd2', '{"role":"assistant","content":"16."}', NULL);
INSERT INTO turnlog_bodies VALUES (68, '\x43b020de25d116fc0b3c9dd97a9d8d28', '{"digest":"61a0f47a2711d4432374eb60ee12387e41dd633d933bd3a10ed52366ff719b54"}', NULL);
INSERT INTO turnlog_bodies VALUES (69, '\xde85f5222bc33c977d8bd3efe4d1f040', '{"role":"user","content":"And wine?"}', NULL);
INSERT INTO turnlog_bodies VALUES (71, '\x11ab52b76cbdf9c06454cc17300b1ab1', '{"role":"user","content":"Later"}', NULL);
INSERT INTO turnlog_bodies VALUES (74, '\x95a212a13cc4a81104b44587fa782bab', '{"digest":"b116a6f37bde96d9d35e0a4d2d3b6da68bf731ae11f11d04b2d66d1dd1a1dd63"}', NULL);
INSERT INTO turnlog_bodies VALUES (78, '\x0784182028fa5ae55b502a6244cdcc9c', '{"digest":"1b92e83b4dbfa31f76478d307c2903d8a574e67d636792e0b0cff449ba19538e"}', NULL);
INSERT INTO turnlog_bodies VALUES (79, '\x0fd7a11abdca567b614399c3a80664e6', '{"title":null,"metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (80, '\x5fde14305afc13a726bef1b8db8078e5', '{"role":"system","content":"Old"}', NULL);
INSERT INTO turnlog_bodies VALUES (81, '\x5a16aa63513d5c8638b3f87c74098eba', '{"role":"user","content":"a"}', NULL);
INSERT INTO turnlog_bodies VALUES (82, '\xe04fbf15ed0c518ae06aef1eca9d224a', '{"role":"assistant","content":"b"}', NULL);
INSERT INTO turnlog_bodies VALUES (83, '\x3554d4a887a576dbfb06074c597db3c8', '"68023bf167fa9492a41d97a78275eddfcd4bd1b5b9d1ad18b08bd039efe427d1"', NULL);
INSERT INTO turnlog_bodies VALUES (85, '\xb51cbf919aa901943be60db990d2947e', '{"role":"system","content":"New"}', NULL);
INSERT INTO turnlog_bodies VALUES (86, '\x467fb7f816637fb778fba9106f102f88', '{"role":"user","content":"c"}', NULL);
INSERT INTO turnlog_bodies VALUES (89, '\xf093c2883eb0d03e022705f3b7af7389', '{"digest":"ce00a793cca3e7af20d4e0dde244e40cb025942d838e10c158cdb257881f6ba1"}', NULL);
INSERT INTO turnlog_bodies VALUES (90, '\xc6b16c1be98913e1e1f0659bc83bee69', '{"role":"user","content":"kept"}', NULL);
INSERT INTO turnlog_bodies VALUES (93, '\x554c7166cedb40f8610a53074fff3455', '{"digest":"e017321dd4ec2b5e24c9f9dd84ba513f3fb9bc73e85077b46b7fad0bd38e9de0"}', NULL);
INSERT INTO turnlog_bodies VALUES (94, '\x4ce8c52c73f496545dc1091efb22662e', '{"role":"user","content":"undecided"}', NULL);
INSERT INTO turnlog_bodies VALUES (95, '\x476dc83a7263a4a92db6b87ee02de8dd', '{"title":null,"metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (96, '\x5e12d29002d63032e80ebcb79ace6cf6', '{"role":"user","content":"Pay with 4111"}', NULL);
INSERT INTO turnlog_bodies VALUES (97, '\x71d09bc4e95047092f73d60d475418dd', '{"role":"assistant","content":null,"tool_calls":[{"id":"pay","type":"function","function":{"name":"look_up","arguments":"{}"}}]}', NULL);
INSERT INTO turnlog_bodies VALUES (100, '\xacfed21341399445abfb2b57c66a69b6', '{"role":"user","content":"Pay"}', NULL);
INSERT INTO turnlog_bodies VALUES (110, '\x841afc596c885ff93bff18510dd4de5f', '{"title":"New","settings":{"model":"small"}}', NULL);
INSERT INTO turnlog_bodies VALUES (111, '\x4c887103c9149ea98d801ec6048bf280', '{"title":"New","metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (115, '\x657941bd7aac5e46a15da37885dea4e2', '{"title":null,"settings":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (116, '\x841f0855bc7b2b470849df8848436849', '{"title":null,"metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (119, '\x2213860d3e65680107b000313dde530b', '{"title":null,"settings":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (121, '\x4ae73d6bc9dbe50e3ccff3f96a644c48', '{"title":null,"settings":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (124, '\xd5683516ee3f0c71ac8c3906c10c997f', '{"title":"Porto","metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (127, '\x8163f4e888acc28ec5f2efa09b865f69', '{"role":"system","content":"Today"}', NULL);
INSERT INTO turnlog_bodies VALUES (128, '\x5f7ace0dcd6f2bf17881ec0aeab51539', '{"n":1}', NULL);
INSERT INTO turnlog_bodies VALUES (125, NULL, NULL, 147);
INSERT INTO turnlog_bodies VALUES (130, '\x58728a990b4f5e172a033bad18a92382', '{"role":"assistant","content":"Half a"}', NULL);
INSERT INTO turnlog_bodies VALUES (131, '\x6c3769e36ff20c2b628580340e4cfc9c', '"Enough"', NULL);
INSERT INTO turnlog_bodies VALUES (132, '\x37df5af2ec83f9243cb828155c68c28b', '{"tokens":5,"cost":0.1}', NULL);
INSERT INTO turnlog_bodies VALUES (133, '\xb2a3313a02d61f1232a97bc592766cd3', '{"cost":0.2}', NULL);
INSERT INTO turnlog_bodies VALUES (134, '\xe48f53f63b517a52519ca8993eda610d', '{"thumbs":"down"}', NULL);
INSERT INTO turnlog_bodies VALUES (142, '\x8e1bb766991c8c8bb7d7a7ddb165fb2c', '1', NULL);
INSERT INTO turnlog_bodies VALUES (143, '\x759e66f987b3a095c79427e0b624b66a', '{"z":null,"a":[1.0,-0.0,1208925819614629174706176],"text":"NUL \u0000, lone \uD800, 😀, ''quoted''"}', NULL);
INSERT INTO turnlog_bodies VALUES (147, '\x9d145587f4c0cf702dea5c797b856b1e', '{"role":"user","content":"My PIN is gone"}', NULL);
INSERT INTO turnlog_bodies VALUES (138, NULL, NULL, 147);
INSERT INTO turnlog_bodies VALUES (126, NULL, NULL, 148);
INSERT INTO turnlog_bodies VALUES (137, NULL, NULL, 148);
INSERT INTO turnlog_bodies VALUES (150, '\xaa05509203f5157633aaa325b45ef320', '{"title":null,"metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (152, '\xcf420d1d036987dff307f7fb0e22c16f', '{"role":"assistant","content":null,"tool_calls":[{"id":"c0","type":"function","function":{"name":"look_up","arguments":"{}"}}]}', NULL);
INSERT INTO turnlog_bodies VALUES (155, '\xc73f55955d72eb5d8d487257a2e651e0', '{"role":"tool","tool_call_id":"c0","content":"The user denied this tool call, so it did not run."}', NULL);
INSERT INTO turnlog_bodies VALUES (156, '\xe482db9d674426b28c13b2081f31215d', '{"role":"assistant","content":null,"tool_calls":[{"id":"c1","type":"function","function":{"name":"look_up","arguments":"{}"}}]}', NULL);
INSERT INTO turnlog_bodies VALUES (158, '\x5b1a9c4042f5cc2241b38e1dc8d41be2', '{"role":"user","content":"Book it, with [redacted]"}', NULL);
INSERT INTO turnlog_bodies VALUES (151, NULL, NULL, 158);
INSERT INTO turnlog_bodies VALUES (154, NULL, NULL, 159);
INSERT INTO turnlog_bodies VALUES (162, '\xc27dfdbea460a465429a0f4d5112deda', '{"role":"user","content":"shared"}', NULL);
INSERT INTO turnlog_bodies VALUES (163, '\x863edb6c182e793adc622072f004e871', '{"role":"assistant","content":"kept"}', NULL);
INSERT INTO turnlog_bodies VALUES (161, NULL, NULL, 169);
INSERT INTO turnlog_bodies VALUES (164, NULL, NULL, 169);
INSERT INTO turnlog_copies VALUES ('branch', 'branch', 'trip', 't1', 1, 63);
INSERT INTO turnlog_copies VALUES ('retry', 'retry', 'trip', 't2', 2, 68);
INSERT INTO turnlog_copies VALUES ('abandoned', 'retry', 'trip', 't1', 3, 74);
INSERT INTO turnlog_copies VALUES ('draft', 'retry', 'trip', 't2', 4, 78);
INSERT INTO turnlog_copies VALUES ('recovered-3a8fdc9b7daf9e48ad66', 'recovery', 'saved', NULL, 1, 89);
INSERT INTO turnlog_copies VALUES ('recovered-753e93af85cb8c2ecdd8', 'recovery', 'saved', NULL, 1, 93);
INSERT INTO turnlog_copies VALUES ('again', 'retry', 'chat', 't1', 2, 137);
INSERT INTO turnlog_copies VALUES ('survivor', 'branch', 'forgotten', 't1', 1, 166);
INSERT INTO turnlog_creations VALUES ('ready', 'session-02df7bc0d2e2061c04de', 'topic-ddc89f70c38df22b7b77', '/merged', 'ready', 110, NULL, NULL, NULL, NULL, NULL);
INSERT INTO turnlog_creations VALUES ('unfinished', 'session-b42f256d4c59dc7195d6', 'topic-9eba20681b3d117f5f82', '/', 'starting', 115, NULL, NULL, NULL, NULL, 118);
INSERT INTO turnlog_creations VALUES ('failed', 'session-82202b01f25484b4eee5', 'topic-026597f99f76b39b3262', '/removed', 'failed', 119, NULL, 'workspace_removed', 120, NULL, 120);
INSERT INTO turnlog_creations VALUES ('dismissed', 'session-bfae5d5745d83f666d4a', 'topic-5b4b325c850f8513b895', '/removed', 'failed', 121, NULL, 'workspace_removed', 122, NULL, NULL);
INSERT INTO turnlog_deltas VALUES ('chat', 't1', 1, 130, 67, 6, 'a17901cc0', 0, '""');
INSERT INTO turnlog_events VALUES (1, 'session:trip', 1, 'SessionCreated/1', '{"root_id":"trip","family_id":"trip","origin":"run","owner":"u1"}', 1798610198762386, NULL, '15a8548f7527383478', 3, NULL, NULL, '\x51175d12c9e6bc0074d0a8b8fe2072cbeb3ee2a5228f3a02bc36b7a9fea90135', '\xcf76eb8b4695a95eb18d2e8e41b0bbbe5fb325a7098b8ea90ee7461c96ef167b');
INSERT INTO turnlog_events VALUES (2, 'session:trip', 2, 'MessageAppended/1', '{"index":0,"revision":1,"role":"system"}', 1798610198777228, NULL, '15a8548f7527383478', 5, NULL, '["trip","first"]', '\x65b972b78429f620d3ef9143fa24deb281dc282f1a86141edc99fad4a82a2502', '\x10defc21e8b8645cfd8baaa14a2d07198792813c56cd0843ae0712eee34b0bbe');
INSERT INTO turnlog_events VALUES (3, 'session:trip', 3, 'RootTurnAdmitted/1', '{"index":1,"revision":2,"role":"user","turn_id":"t1","number":1,"host":"15a8548f7527383478","message_id":"m1"}', 1798610198783119, NULL, '15a8548f7527383478', 6, 'u1', NULL, '\xdbbb6f86ce47d606784fc93fd38b9fcef2d9fc339c9f64d5a3adf506ad1415f0', '\x9b248a75a8aa57e3e3f0a35ba26eabb519c6156774c01b977328162fbd89b972');
INSERT INTO turnlog_events VALUES (4, 'session:scout', 1, 'SessionCreated/1', '{"root_id":"trip","family_id":"trip","origin":"run","owner":"u1","parent_id":"trip","parent_turn_id":"t1","agent":"scout"}', 1798610198788321, NULL, '15a8548f7527383478', 7, NULL, NULL, '\xaed2273629f1f4ee66ccd607bc830355cf923ca35a126f0ef1cf226b02c2a013', '\x3668caa93b16a220eabbd4671451dc2b1efd6fa4146c687746f508053744934c');
INSERT INTO turnlog_events VALUES (5, 'session:scout', 2, 'ChildTurnAdmitted/1', '{"index":0,"revision":1,"role":"user","turn_id":"t1","number":1,"host":"15a8548f7527383478"}', 1798610198790405, NULL, '15a8548f7527383478', 8, NULL, NULL, '\x23b384ad3259a945c045c838ebf2ad9ee61c0c6a9bc9b678aa8d649db753c449', '\x8a06b9780c5b5c7ddc180831e5242af3c0823ddc11264ccab9d03c8353a5812a');
INSERT INTO turnlog_events VALUES (6, 'root:trip', 1, 'ThoughtAppended/1', '{"session_id":"scout","agent":"scout","toolset":"cfg:0","number":1}', 1798610198792700, NULL, '15a8548f7527383478', 9, NULL, NULL, '\xa10bcb2fb79f0cf01b9a8f77755fdb9c249ad51d006e7a6445b1ea2d56d8ae01', '\xed855642a45465ad1b2058104a7a1b0a125d01743e2330564703d009fe58def6');
INSERT INTO turnlog_events VALUES (7, 'session:scout', 3, 'TurnEnded/1', '{"turn_id":"t1","status":"completed"}', 1798610198794684, NULL, '15a8548f7527383478', 10, NULL, NULL, NULL, '\xdb1543a7df1103ba04cbfb108d9031e7c20a683c503d205f0b418c51e0801e26');
INSERT INTO turnlog_events VALUES (8, 'session:unstored', 1, 'SessionBound/1', '{"root_id":"trip","family_id":"trip"}', 1798610198803757, NULL, '15a8548f7527383478', 12, NULL, NULL, NULL, '\x249d54cdd17b8b3b06dcf0e6fa99af827fa8f294659c729d678dabe2024a2056');
INSERT INTO turnlog_events VALUES (9, 'root:trip', 2, 'ThoughtAppended/1', '{"session_id":"unstored","agent":"scout","toolset":"extra:0","number":1}', 1798610198803757, NULL, '15a8548f7527383478', 12, NULL, NULL, '\xf62f4866e10807114dc729240159b337fe9c214e7f0aeb270313dbae135c3dbf', '\xcc92f38698e1a6af87a1eb4b98ba9035c3946c5cf6d465bc4232c25b497a966b');
INSERT INTO turnlog_events VALUES (10, 'session:trip', 4, 'MessageAppended/1', '{"index":2,"revision":3,"role":"assistant","turn_id":"t1","calls":["c1","c2"]}', 1798610198806695, NULL, '15a8548f7527383478', 13, NULL, NULL, '\xa338e112ad292c6bd1be3b1b541a30d1d46f7a7588d826e2696e57d8818bdb1f', '\x187807ec4b17828c6175f748312c5009733bfca84e9fb4fcf635882d82d2eb89');
INSERT INTO turnlog_events VALUES (11, 'session:trip', 5, 'MessageAppended/1', '{"index":3,"revision":3,"role":"tool","turn_id":"t1","answers":["c1"]}', 1798610198806695, NULL, '15a8548f7527383478', 13, NULL, NULL, '\x71d4e196a8513632fe48424c1dd0d0e42c5c7d7e360a39608da5e38ac7619935', '\x10cad1816867e2cfa039ad2f0d3e7f3372fd3d3948e4d0f0378214cb8d5f5bfa');
INSERT INTO turnlog_events VALUES (12, 'session:trip', 6, 'MessageAppended/1', '{"index":4,"revision":3,"role":"other","turn_id":"t1"}', 1798610198806695, NULL, '15a8548f7527383478', 13, NULL, NULL, '\xe5d2980c9996c837e16d950f2a927f1fd025b1e1813f138a7a5df44b3b2efec2', '\x330af7bc57acd6e8e4825e7f6655a66fa66d50788dd269d7e07997047d20d445');
INSERT INTO turnlog_events VALUES (13, 'session:trip', 7, 'TurnQueued/1', '{"turn_id":"t2"}', 1798610198809408, NULL, '15a8548f7527383478', 14, NULL, NULL, '\x51d6c491c515b29d005b17a4bcaf3dbd56e2834bf6880320e319dde5af274f10', '\x5e29975b62dd1fb605ad251ff4d60995f4f0669588db2f0fc67351003ffcd9ba');
INSERT INTO turnlog_events VALUES (14, 'session:trip', 8, 'TurnQueued/1', '{"turn_id":"t3"}', 1798610198811410, NULL, '15a8548f7527383478', 15, NULL, NULL, '\xb20e9d8c7210d6ce2fdc1102449606d721f007fd7972aea97ef7dc031b6b8102', '\x3fd0c7b7052bece307e3f33353ecf0c06bb8daf0a2a9279110167135fb7629f8');
INSERT INTO turnlog_events VALUES (15, 'session:trip', 9, 'TurnRetracted/1', '{"turn_id":"t3"}', 1798610198813163, NULL, '15a8548f7527383478', 16, NULL, NULL, NULL, '\xbd36ee11cd62d4afb6b9ad1ead68f723ed4e07d3aebcc861b470953014b2418c');
INSERT INTO turnlog_events VALUES (16, 'session:trip', 10, 'TurnPaused/1', '{"turn_id":"t1"}', 1798610198815149, NULL, '15a8548f7527383478', 17, NULL, NULL, NULL, '\xed904b29f4a855dc70913a86059c6d03b9322ecae9ac49c315e5fea4bd1121d9');
INSERT INTO turnlog_events VALUES (17, 'session:trip', 11, 'TurnResumed/1', '{"turn_id":"t1","host":"15a8548f7527383478"}', 1798610198816801, NULL, '15a8548f7527383478', 18, NULL, NULL, NULL, '\xf11721ef25d085cab72b0cb341009b2494e927a4a1f6e8be5cacb540dd9d64fe');
INSERT INTO turnlog_events VALUES (18, 'session:trip', 12, 'UsageRecorded/1', '{"turn_id":"t1","totals":{"tokens":12}}', 1798610198821985, NULL, '15a8548f7527383478', 20, NULL, NULL, '\x346ccd268f9fa0168117072a4ebf825e88f2a8299be02c919e00959c8861524b', '\xc28404400c669d35c8e49f67d2f082c51ad5079054b3cbd19149faf9869e19b8');
INSERT INTO turnlog_events VALUES (19, 'session:trip', 13, 'TurnEnded/1', '{"turn_id":"t1","status":"failed","next_turn_id":"t2"}', 1798610198821985, NULL, '15a8548f7527383478', 20, NULL, NULL, NULL, '\xcc712015123dde49388d122c5f3ea58cc33e414d51c7844274ce342f892da106');
INSERT INTO turnlog_events VALUES (20, 'session:trip', 14, 'RootTurnAdmitted/1', '{"index":5,"revision":4,"role":"user","turn_id":"t2","shared":13,"number":2,"previous_id":"t1","host":"15a8548f7527383478","dequeued":true}', 1798610198821985, NULL, '15a8548f7527383478', 20, NULL, NULL, NULL, '\x3eed32ce3206a3c95870b42b1436f1eb3c35072fd8b59ef3d8128f1554c47239');
INSERT INTO turnlog_events VALUES (21, 'session:trip', 15, 'CallDismissed/1', '{"call_id":"c2"}', 1798610198825432, NULL, '15a8548f7527383478', 21, NULL, NULL, NULL, '\x58bcb4da6a56f7ae38994a03db44d28c95451e55b1467870d27f41c2bd46a613');
INSERT INTO turnlog_events VALUES (22, 'session:trip', 16, 'TranscriptCompacted/1', '{"turn_id":"t1","covers":5,"in_turn":true}', 1798610198835506, NULL, '15a8548f7527383478', 23, NULL, NULL, '\x876e14b21d3530a136f69ca856a2b066fa531833a7f72267d26eba1efe44fe96', '\x9539d6b5dcc554f84178296f98e6368e5748b66b02ccc16155f89adc26ec9f6d');
INSERT INTO turnlog_events VALUES (23, 'session:trip', 17, 'TurnEnded/1', '{"turn_id":"t2","status":"completed"}', 1798610198838850, NULL, '15a8548f7527383478', 24, NULL, NULL, NULL, '\x509e03ec9a9ecccc6254e0aae950848259777939abcad97690034725c3d37e8b');
INSERT INTO turnlog_events VALUES (24, 'session:trip', 18, 'SessionUpdated/1', '{}', 1798610198844330, NULL, '15a8548f7527383478', 26, NULL, NULL, '\x24231e1b7987d81c7c04db4cb1c840a19f0dfcb3e2a332fc8f91fb0161924021', '\xc0ad54c9678740f8d4231a1f81e298b42376444a965186ccde4ef5008fb9c927');
INSERT INTO turnlog_events VALUES (25, 'root:trip', 3, 'FamilyArchived/1', '{}', 1798610198847180, NULL, '15a8548f7527383478', 27, NULL, NULL, NULL, '\xb24320dbe7def7f57c84830c17843743f1a370ff40bac1a8122ebb909085ed68');
INSERT INTO turnlog_events VALUES (26, 'root:trip', 4, 'FamilyRestored/1', '{}', 1798610198849129, NULL, '15a8548f7527383478', 28, NULL, NULL, NULL, '\x0addeb02ea0d38f8d28df8bf51f5d8ba0bac984c305f4ece22413f866d28bcb3');
INSERT INTO turnlog_events VALUES (27, 'session:long', 1, 'SessionCreated/1', '{"root_id":"long","family_id":"long","origin":"import"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 29, NULL, NULL, '\x20bda07936f3f932283181685e62c4c01329b01a9674d43eda2c849c8cb27af6', '\x42bb61dc899ba8b8b35a058da56999cf34bfb4c0285da905540d5400d677b5f2');
INSERT INTO turnlog_events VALUES (28, 'session:long', 2, 'TurnInferred/1', '{"index":0,"revision":1,"role":"user","turn_id":"turn-57c6c75fd2a6f27b77dd","number":1}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\x621ede14ab078db5355becee1894877ca622e83bba525cb78897864565c4b4cd', '\x80d99e836f6a36dfc511e2f8013ef0e72fcf3ba80250d6623b208db71467515c');
INSERT INTO turnlog_events VALUES (29, 'session:long', 3, 'MessageAppended/1', '{"index":1,"revision":1,"role":"assistant","turn_id":"turn-57c6c75fd2a6f27b77dd"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\x930fb3542b51ca5476116188e4f6604451d4c895d5b879e32755447809a67c5e', '\xb34dd5c3b9726df8ac5675749b57a424f072be3740ed259be6fd8aa4012a17b4');
INSERT INTO turnlog_events VALUES (30, 'session:long', 4, 'TurnInferred/1', '{"index":2,"revision":1,"role":"user","turn_id":"turn-f8a52d688f32ce97392a","number":2,"previous_id":"turn-57c6c75fd2a6f27b77dd"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\xb86f5689706ffebc3c056eb63ad6585564878afe1a5ef88d4d786f9dbe2fb40a', '\xe19b06506cfd9eb1df049dda713107215d85b8ff8dc9704176c484b815bf15df');
INSERT INTO turnlog_events VALUES (31, 'session:long', 5, 'MessageAppended/1', '{"index":3,"revision":1,"role":"assistant","turn_id":"turn-f8a52d688f32ce97392a"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\xc347c6ff94a1b6c6a78727b6a3e47d1e7f5866db9f8d322f62ac14764116bd7b', '\x721a89e08921cae515af136e8e687cc9612698c8738a44816d41a30ae6e2800a');
INSERT INTO turnlog_events VALUES (32, 'session:long', 6, 'TurnInferred/1', '{"index":4,"revision":1,"role":"user","turn_id":"turn-9bcb65155c96230ee255","number":3,"previous_id":"turn-f8a52d688f32ce97392a"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\x81d17401a6fea86623c8d6de493704cbf1e94c220e5d08d4c8698a8659f314c3', '\x3b4836a77ef70f5e4c91d59acc112ca5219545e73807bcbb642e21422d49a804');
INSERT INTO turnlog_events VALUES (33, 'session:long', 7, 'MessageAppended/1', '{"index":5,"revision":1,"role":"assistant","turn_id":"turn-9bcb65155c96230ee255"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\xa4d36b9a93c50876c476e44f04f6e1429f20b543e8c5a906b01a38d76831b751', '\xff347a31a999d0c8c5834b16991ad02be681ee59a9594839d87096dddac94967');
INSERT INTO turnlog_events VALUES (34, 'session:long', 8, 'TurnInferred/1', '{"index":6,"revision":1,"role":"user","turn_id":"turn-20d1e1d6c7bde042e1b5","number":4,"previous_id":"turn-9bcb65155c96230ee255"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\xff753858e6d96e82e904be1c8770e8896c719d7ca305aaf30a205beead280824', '\xe9f6c329a699c345ac49e1b570c48df27b53a5c801b70d2f54b05534888a7ec7');
INSERT INTO turnlog_events VALUES (35, 'session:long', 9, 'MessageAppended/1', '{"index":7,"revision":1,"role":"assistant","turn_id":"turn-20d1e1d6c7bde042e1b5"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\x6a9da359070b2dc1c30ad6784464ab5629375c41c0d81cbc9e82eaca1cbb3ef1', '\xbfe28da81a058678048c2a8386b5686cd3ba4344f90c577e2ed487a2dd15f163');
INSERT INTO turnlog_events VALUES (36, 'session:long', 10, 'TurnInferred/1', '{"index":8,"revision":1,"role":"user","turn_id":"turn-71498a1bf6f1c9d7d63b","number":5,"previous_id":"turn-20d1e1d6c7bde042e1b5"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\x0bc6224b4504ce06b16088109eaacbb0e9b90479425622fb9d467252d128243a', '\x44afa04611cd6c1848cbbe4b3fa286c7624b653da5711777b6dd211ce2248e3f');
INSERT INTO turnlog_events VALUES (37, 'session:long', 11, 'MessageAppended/1', '{"index":9,"revision":1,"role":"assistant","turn_id":"turn-71498a1bf6f1c9d7d63b"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\x402ef72089156754d4a9baa44c703cecabfd2664c3bddbb9e1ee8985fc83b6c4', '\xc080a17e17253595fe18f9f725902ce068f9a2faea5c8463ac7d05ff973e622c');
INSERT INTO turnlog_events VALUES (38, 'session:long', 12, 'TurnInferred/1', '{"index":10,"revision":1,"role":"user","turn_id":"turn-d550af86c27b2493f93e","number":6,"previous_id":"turn-71498a1bf6f1c9d7d63b"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\xdbbd5d36443533823b80e5924623b1fad0e2ddf1246be93dfe80e22b1713ae94', '\xd52198baf299b96da5287857f2cc00919163f7af73f0541afbfc81bee7d9a0e5');
INSERT INTO turnlog_events VALUES (39, 'session:long', 13, 'MessageAppended/1', '{"index":11,"revision":1,"role":"assistant","turn_id":"turn-d550af86c27b2493f93e"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\xda1e3246ccfcada039b9424f1cc383123cd9b17ee805b4fb7f1fcfe94ef9d5f5', '\xc2a2c2fda22b2623c0f336fbb108004f6a2c898e78edb7d51d91e6ff77f2d076');
INSERT INTO turnlog_events VALUES (40, 'session:long', 14, 'TurnInferred/1', '{"index":12,"revision":1,"role":"user","turn_id":"turn-188aa72a996f80b3cda6","number":7,"previous_id":"turn-d550af86c27b2493f93e"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\x1ce9791abe89e932ab471a68cda8c7c50b4b593035fba232ea9bd7f4cb91838c', '\x7be19dfdc5576f49b3b7fdd92f9d46669e432a6d5e9953418f5851b3e393b2b4');
INSERT INTO turnlog_events VALUES (41, 'session:long', 15, 'MessageAppended/1', '{"index":13,"revision":1,"role":"assistant","turn_id":"turn-188aa72a996f80b3cda6"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\x24f18cc086e5dc2361e5d69403fe0a7b12f3db50e53107ad4a129f24d10e2f60', '\x488fef6d4727bbf20f412ef48dc1d6d006fb034e94aa159ac7f09f0b45cb606e');
INSERT INTO turnlog_events VALUES (42, 'session:long', 16, 'TurnInferred/1', '{"index":14,"revision":1,"role":"user","turn_id":"turn-facb4ec7b7635ecbe7a2","number":8,"previous_id":"turn-188aa72a996f80b3cda6"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\xebbc956b510f6f51f5019d9bc7f68c9ff96227a36c45bfb854a10f65d9354c0c', '\x88338158a6079bb568c3fc03ae8a64ed28893bdbe859448de3e21fad800d449e');
INSERT INTO turnlog_events VALUES (43, 'session:long', 17, 'MessageAppended/1', '{"index":15,"revision":1,"role":"assistant","turn_id":"turn-facb4ec7b7635ecbe7a2"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\x0fd887d33dd356dbe86f411c08c7335e63f5b1cf88b158e58b7034e6684d3ba9', '\x585a15679e2d410de62d2aac832c32f67b8410bd86619568ea8ac6ec3c4ee3f9');
INSERT INTO turnlog_events VALUES (44, 'session:long', 18, 'TurnInferred/1', '{"index":16,"revision":1,"role":"user","turn_id":"turn-5be3747eaedada774fca","number":9,"previous_id":"turn-facb4ec7b7635ecbe7a2"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\x0e0bceca5cae4ad4cefd6458ced7324a17fbf7413ea445c9afac3ec02e0cebdf', '\xf515f951ca88e9924a1d30e153438382a3a2941ed6ac2b91dcac9f3b94658a64');
INSERT INTO turnlog_events VALUES (45, 'session:long', 19, 'MessageAppended/1', '{"index":17,"revision":1,"role":"assistant","turn_id":"turn-5be3747eaedada774fca"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\xe3164c681a4abe9f7f34488b279e67b9a8d0c1590f055ab55b81ce8cfcead2e7', '\xe27dab35c44cf19a6fcbecb277d8bf65352c359ab489a9106fb3d297cf282bf7');
INSERT INTO turnlog_events VALUES (46, 'session:long', 20, 'TurnInferred/1', '{"index":18,"revision":1,"role":"user","turn_id":"turn-e636ad1f61cc5ae8cd7c","number":10,"previous_id":"turn-5be3747eaedada774fca"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\x4df35b746003be471e2c4bae62f36f77a5903ea52057ce951eaade16c75d66aa', '\xb0e69e530c0bf9d069fdf711081e900c4711f2a128963c0dd5c4e4f0807c77b4');
INSERT INTO turnlog_events VALUES (47, 'session:long', 21, 'MessageAppended/1', '{"index":19,"revision":1,"role":"assistant","turn_id":"turn-e636ad1f61cc5ae8cd7c"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\x17c3f8ee284c88daf89c27e10c996755f3c07f2d460da2609c730a32003b31ea', '\x75664bd8e5d20f8e2d58eb99327934401265e9e94550afbb77ddf9dfd2473cb4');
INSERT INTO turnlog_events VALUES (48, 'session:long', 22, 'TurnInferred/1', '{"index":20,"revision":1,"role":"user","turn_id":"turn-ee8bcb592d60dc4ff876","number":11,"previous_id":"turn-e636ad1f61cc5ae8cd7c"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\x1a7e1b86bad4274fa7ef8705597b12abf79592d5711e63ae90d9501199b76f49', '\xfaece29a23806135b7fa67acc3de1fa004b100662407cf645a75fa4d2769a36e');
INSERT INTO turnlog_events VALUES (49, 'session:long', 23, 'MessageAppended/1', '{"index":21,"revision":1,"role":"assistant","turn_id":"turn-ee8bcb592d60dc4ff876"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\x9a09fae04213638dea42b8b9f6f618c0894c0a86358c4d4c5b705a2444776452', '\xd211e7b3c2a504f74a3fdb8bebffc37539f85cbef3dc622cccbe45b2d87f70fa');
INSERT INTO turnlog_events VALUES (50, 'session:long', 24, 'TurnInferred/1', '{"index":22,"revision":1,"role":"user","turn_id":"turn-8c62edbdeed9d3be639a","number":12,"previous_id":"turn-ee8bcb592d60dc4ff876"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\xe067244643aa2de314c26de1bf53d21f9fb82dfe526d3949752d8b3e1921b8ef', '\x5d872bae2a713ed635d2f748c1c154a3e94efa5c627c4a3b4acc9e1765fe92c1');
INSERT INTO turnlog_events VALUES (51, 'session:long', 25, 'MessageAppended/1', '{"index":23,"revision":1,"role":"assistant","turn_id":"turn-8c62edbdeed9d3be639a"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\xc4958000f81b3ed934d19e4f7b501718f806f8735eb6fb68ca9ebdbda2c4b4cc', '\x91567a822c978c52d8b0eaa6f2e544464aa9543ad8bc57474ff67eb2881794e8');
INSERT INTO turnlog_events VALUES (52, 'session:long', 26, 'TurnInferred/1', '{"index":24,"revision":1,"role":"user","turn_id":"turn-a052ea9b21f39fc4a3c9","number":13,"previous_id":"turn-8c62edbdeed9d3be639a"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\x4cfd4d84be74398e1367829ad4a67df8b2f43b4c2d734cde764df5956fe5135d', '\xfcae13bab677581961284d8a3fface8d6969e353fba202e7c4a96b39e9fbe749');
INSERT INTO turnlog_events VALUES (53, 'session:long', 27, 'MessageAppended/1', '{"index":25,"revision":1,"role":"assistant","turn_id":"turn-a052ea9b21f39fc4a3c9"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\x1c1a57a096421f2c5376ed12dc4baa3a8b4a2b823f0f2fdb50c359098f85bcea', '\x6b281093709ede2987763322412343774be7f40a4338cf604fa23a4f2cbb4bcd');
INSERT INTO turnlog_events VALUES (54, 'session:long', 28, 'TurnInferred/1', '{"index":26,"revision":1,"role":"user","turn_id":"turn-ad9b6e8c33e96a44cc59","number":14,"previous_id":"turn-a052ea9b21f39fc4a3c9"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\xba0759e679b875f3f3755c1e654ccc529974c90ea4a95c474b169ef0ac6d8655', '\x62075b792908b889d5786bf62ab0bb142c03c00e25ff729f46c57a56229c7cea');
INSERT INTO turnlog_events VALUES (55, 'session:long', 29, 'MessageAppended/1', '{"index":27,"revision":1,"role":"assistant","turn_id":"turn-ad9b6e8c33e96a44cc59"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\xa65229a24f20fe4f07928f0516f9ffdcbb929925aeec3c2eeea93ba3c8f746d2', '\x5b7dde9671449f6f93a69f23f15be568f1f64b3878985adf1d879fe26a40784c');
INSERT INTO turnlog_events VALUES (56, 'session:long', 30, 'TurnInferred/1', '{"index":28,"revision":1,"role":"user","turn_id":"turn-fac9ab2a0edcd86f5d4b","number":15,"previous_id":"turn-ad9b6e8c33e96a44cc59"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\xe3dc9aea0a307bee382087b23f5ba97615e5bb0d548e433986cabf4ab02c3e1e', '\x6bbf0890d49893510c910355b4a70e9dda88f01901b09f995d53ca012218074b');
INSERT INTO turnlog_events VALUES (57, 'session:long', 31, 'MessageAppended/1', '{"index":29,"revision":1,"role":"assistant","turn_id":"turn-fac9ab2a0edcd86f5d4b"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\xe6bad963035b6226f61faa3977f5752ffba9f1f81a5fc54ee826107c83045148', '\x91865b7afc350192a8fe7bfdf77a722ba07a35b1c5f717b67dd8a9825e8cd16a');
INSERT INTO turnlog_events VALUES (87, 'session:saved', 9, 'MessageAppended/1', '{"index":2,"revision":3,"role":"assistant","turn_id":"turn-432d7c9587865f0c55d4","shared":82}', 1798610198933474, NULL, '15a8548f7527383478', 51, NULL, NULL, NULL, '\xb2521e88206eea8efa4c424bab64ff234410a395ed878897fc0c67bd8d91319f');
INSERT INTO turnlog_events VALUES (58, 'session:long', 32, 'TurnInferred/1', '{"index":30,"revision":1,"role":"user","turn_id":"turn-d4336a5e67c42dd1609a","number":16,"previous_id":"turn-fac9ab2a0edcd86f5d4b"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\x09fc936df2049c3029799bd61930d40b6a567f284fac81d2a495a180e47fc97c', '\xe2afe20702af0ccf1ec4dc5f7103ab0bd8422d2a43b42dd7e9424f3c0223dfd6');
INSERT INTO turnlog_events VALUES (59, 'session:long', 33, 'MessageAppended/1', '{"index":31,"revision":1,"role":"assistant","turn_id":"turn-d4336a5e67c42dd1609a"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\x8532460758ae7d26b684a3cdac4b016b94ec6b4877035470f52eb1a540ba9478', '\x94df50ca6a320eba9efee4697c4e2d64d0492afcec1bf816c1120904110eddc9');
INSERT INTO turnlog_events VALUES (60, 'session:long', 34, 'TurnInferred/1', '{"index":32,"revision":1,"role":"user","turn_id":"turn-12f4967dcb5032a97042","number":17,"previous_id":"turn-d4336a5e67c42dd1609a"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\xd4b431ab3c4fc17c019f6053c3724c4e3319930405b13191c63b284ff924125b', '\x087dcf2b8cee3f63df06a67afcb64447af93ad6fd6c917a04df6daba58afdd59');
INSERT INTO turnlog_events VALUES (61, 'session:long', 35, 'MessageAppended/1', '{"index":33,"revision":1,"role":"assistant","turn_id":"turn-12f4967dcb5032a97042"}', 1798610198855932, 1577923200000000, '15a8548f7527383478', 30, NULL, NULL, '\xb02a34167facebeebef09c18a59845bf3b4f79979bce65068aea3a16f5ca6754', '\xf4caa5a4739235c41523ac38a319a5266ce5a6ba432b1ecb3b09cd3820d5827c');
INSERT INTO turnlog_events VALUES (62, 'session:branch', 1, 'SessionCopied/1', '{"kind":"branch","source_id":"trip","family_id":"branch","length":5,"last_turn_id":"t1","turns":1}', 1798610198873141, NULL, '15a8548f7527383478', 32, NULL, NULL, NULL, '\x6c79f4791ec8de2f2a4968a9a888ac03b70f109e73d8cfb3e0029a18021d4a92');
INSERT INTO turnlog_events VALUES (63, 'copy:branch', 1, 'CopyCommitted/1', '{"kind":"branch","source_id":"trip","host":"15a8548f7527383478","turn_id":"t1","source_version":18,"source_hash":"c0ad54c9678740f8d4231a1f81e298b42376444a965186ccde4ef5008fb9c927"}', 1798610198873141, NULL, '15a8548f7527383478', 32, NULL, NULL, NULL, '\x22d7adc51557df1936ee1325087abf7f86399390a8d71bdfcefe5e23bca3a0e1');
INSERT INTO turnlog_events VALUES (64, 'session:branch', 2, 'TranscriptRewound/1', '{"length":4,"dropped":1,"revision":1,"last_turn_id":"t1","turns":1}', 1798610198882077, NULL, '15a8548f7527383478', 34, NULL, NULL, NULL, '\xe6b36ec8d1d0035e73a8ff6d6b0f5f07c7355461143172446ee37254ce5f03da');
INSERT INTO turnlog_events VALUES (65, 'root:branch', 1, 'FamilyArchived/1', '{}', 1798610198884752, NULL, '15a8548f7527383478', 35, NULL, NULL, NULL, '\xb043bee9dd31a579213bcbd22ca95ef900f85266e8b154e3a64b3a511ed37eb4');
INSERT INTO turnlog_events VALUES (66, 'root:trip', 5, 'FamilyExtended/1', '{"member_id":"retry","index":2}', 1798610198891540, NULL, '15a8548f7527383478', 37, NULL, NULL, NULL, '\xe7e7d30d1a22f0d047bc4e2282916137d8f5a83bbaa850b590ce07792f8a829a');
INSERT INTO turnlog_events VALUES (67, 'session:retry', 1, 'SessionCopied/1', '{"kind":"retry","source_id":"trip","family_id":"trip","length":5,"last_turn_id":"t1","turns":1,"replaces":20}', 1798610198891540, NULL, '15a8548f7527383478', 37, NULL, NULL, NULL, '\xb3676b4a4d22c8a42fdee3ba3610591da53f01110694b89f7139554fe84f06b5');
INSERT INTO turnlog_events VALUES (68, 'copy:retry', 1, 'CopyCommitted/1', '{"kind":"retry","source_id":"trip","host":"15a8548f7527383478","turn_id":"t2","index":2,"replaced_input":13,"repeats_input":false,"source_version":18,"source_hash":"c0ad54c9678740f8d4231a1f81e298b42376444a965186ccde4ef5008fb9c927"}', 1798610198891540, NULL, '15a8548f7527383478', 37, NULL, NULL, '\xaf9ddaf8f1b21dfe0f68f63e9f00648b167ebba0372cb2ffd1b7f5bf7d6c2291', '\x00b14ecf5ebc79d8680dac7bcf16f4abb71a81871cb98c367dd11091288dfed3');
INSERT INTO turnlog_events VALUES (69, 'session:retry', 2, 'RootTurnAdmitted/1', '{"index":5,"revision":1,"role":"user","turn_id":"turn-7400565346d41993a15e","number":2,"previous_id":"t1","host":"15a8548f7527383478","message_id":"message-03ddf071b9edf94c61e9"}', 1798610198891540, NULL, '15a8548f7527383478', 37, NULL, NULL, '\x2eb32a8bcddf4dbc4c7c5ad6cb7fedd8bd6a32ecfc7cb4a3851bb1a5a51f7802', '\x4951fcafda85f2e8e5425a29ba735b472ae123f4b93d16233344a7ded0f126f9');
INSERT INTO turnlog_events VALUES (70, 'session:retry', 3, 'TurnPaused/1', '{"turn_id":"turn-7400565346d41993a15e"}', 1798610198895435, NULL, '15a8548f7527383478', 38, NULL, NULL, NULL, '\x3501740b04332238629b1759be24615e1c4f6fa00f138358aebf2611100fc7e0');
INSERT INTO turnlog_events VALUES (71, 'session:retry', 4, 'TurnQueued/1', '{"turn_id":"queued"}', 1798610198897831, NULL, '15a8548f7527383478', 39, NULL, NULL, '\xeefdcfbe074ddf334c41da28345a60d08d0146483bf1e20377b8af04d661beb2', '\x445333c4110d5219ba2c94aae259b4c413c50641071aa0bea22f3949267c2b90');
INSERT INTO turnlog_events VALUES (72, 'root:trip', 6, 'FamilyExtended/1', '{"member_id":"abandoned","index":3}', 1798610198903686, NULL, '15a8548f7527383478', 41, NULL, NULL, NULL, '\x99ff0df7cb4cc3dd67560b22771e6a4852bdcee8329accc5543fae0cea285ca9');
INSERT INTO turnlog_events VALUES (73, 'session:abandoned', 1, 'SessionCopied/1', '{"kind":"retry","source_id":"trip","family_id":"trip","length":1,"replaces":3}', 1798610198903686, NULL, '15a8548f7527383478', 41, NULL, NULL, NULL, '\xfb51fd1dcff719c234a3b16dbf501e2eaa874ae1448504c675e6ea0719dbef4f');
INSERT INTO turnlog_events VALUES (74, 'copy:abandoned', 1, 'CopyCommitted/1', '{"kind":"retry","source_id":"trip","host":"15a8548f7527383478","turn_id":"t1","index":3,"replaced_input":3,"repeats_input":true,"source_version":18,"source_hash":"c0ad54c9678740f8d4231a1f81e298b42376444a965186ccde4ef5008fb9c927"}', 1798610198903686, NULL, '15a8548f7527383478', 41, NULL, NULL, '\x5919a4ec8e023730763c8a197d9386de1c198a21bd15efe94435dbb20ea8e09f', '\x587bab09928fa49291bfa4fd2705459df7d81675290578dfbdaa4aa62da953b7');
INSERT INTO turnlog_events VALUES (75, 'session:abandoned', 2, 'SessionDeleted/1', '{"abandoned":true}', 1798610198908059, NULL, '15a8548f7527383478', 43, NULL, NULL, NULL, '\x3b893e81aa6bb08b85458f7489fb04ae7108ee82f888969088a0cb7ea3ccf3aa');
INSERT INTO turnlog_events VALUES (76, 'root:trip', 7, 'FamilyExtended/1', '{"member_id":"draft","index":4}', 1798610198914279, NULL, '15a8548f7527383478', 45, NULL, NULL, NULL, '\x56222f4ece71799304c66a726f88ff1f8cd1e194691b9a02964ee44e7b10734f');
INSERT INTO turnlog_events VALUES (77, 'session:draft', 1, 'SessionCopied/1', '{"kind":"retry","source_id":"trip","family_id":"trip","length":5,"last_turn_id":"t1","turns":1,"replaces":20}', 1798610198914279, NULL, '15a8548f7527383478', 45, NULL, NULL, NULL, '\x965d919d832a8f48feb0f28ed88c2fa9bb144147064d65915996182255b2b05f');
INSERT INTO turnlog_events VALUES (78, 'copy:draft', 1, 'CopyCommitted/1', '{"kind":"retry","source_id":"trip","host":"15a8548f7527383478","turn_id":"t2","index":4,"replaced_input":13,"repeats_input":true,"source_version":18,"source_hash":"c0ad54c9678740f8d4231a1f81e298b42376444a965186ccde4ef5008fb9c927"}', 1798610198914279, NULL, '15a8548f7527383478', 45, NULL, NULL, '\x292bebac332cd2fe8076372a58342ca434275abdd68c8d92affc5dc03e1b87a8', '\xe660ddec49269d196c25ea5fd763278d19fbda1f3ab20f68c2e2dbf99369d877');
INSERT INTO turnlog_events VALUES (79, 'session:saved', 1, 'SessionCreated/1', '{"root_id":"saved","family_id":"saved","origin":"run"}', 1798610198917228, NULL, '15a8548f7527383478', 46, NULL, NULL, '\xd3d47820e1ceeb3ca06388f074744612f214fe3175ddc73d8fc4a666e357a7db', '\x35885c6eaacaa6f174356ef3a2c163c3ead94c72ddcdd013c55d43d2231cf3c4');
INSERT INTO turnlog_events VALUES (80, 'session:saved', 2, 'MessageAppended/1', '{"index":0,"revision":1,"role":"system","writer":"w1"}', 1798610198924188, NULL, '15a8548f7527383478', 48, NULL, NULL, '\x5c16452c3d52e159a73b7992d9e3331f087b4a2c3d234859dc767ba86231c6bc', '\x861e35d54b1e6440f84ff50ce6fc7d3244300d1b36ebfb67457e72273eb9b3a8');
INSERT INTO turnlog_events VALUES (81, 'session:saved', 3, 'TurnInferred/1', '{"index":1,"revision":1,"role":"user","turn_id":"turn-328a86d9e4ad111dd767","writer":"w1","number":1}', 1798610198924188, NULL, '15a8548f7527383478', 48, NULL, NULL, '\x8fb00b8899fab67dfc6b672c08e10d2d24fcdbf9a1a5ab8d5a38d4eaabf051ac', '\xaab7087ec972baa67f371fddb64696b82bb8a01a4312339177a6908a57a82a0d');
INSERT INTO turnlog_events VALUES (82, 'session:saved', 4, 'MessageAppended/1', '{"index":2,"revision":1,"role":"assistant","turn_id":"turn-328a86d9e4ad111dd767","writer":"w1"}', 1798610198924188, NULL, '15a8548f7527383478', 48, NULL, NULL, '\xa0133045b8e63abbad1e99ec4d463b4ac60474b960895d7129d1f5bc022eb084', '\xfdeede3a363cb205cc8e59ae2ca0717d3003171e5f57f6085be229c7b4617ca1');
INSERT INTO turnlog_events VALUES (83, 'session:saved', 5, 'TranscriptStamped/1', '{"revision":2,"writer":"mirror"}', 1798610198927727, NULL, '15a8548f7527383478', 49, NULL, NULL, '\x66f75e24d7030646ee21aea03d2f914642def359a7bb2784ebc131233ac065e3', '\xff4c248a1bb63195e2d84e68c3ba8538706a1256a1470430055145da0a03dcae');
INSERT INTO turnlog_events VALUES (84, 'session:saved', 6, 'TranscriptRewound/1', '{"length":1,"dropped":2,"revision":3,"dropped_input":true}', 1798610198933474, NULL, '15a8548f7527383478', 51, NULL, NULL, NULL, '\x264a4bc4978a10ef3d5a53d86fe2ca0dc0b3704cecf06dcb9680c65b0e10a1fc');
INSERT INTO turnlog_events VALUES (85, 'session:saved', 7, 'LeadReplaced/1', '{"revision":3}', 1798610198933474, NULL, '15a8548f7527383478', 51, NULL, NULL, '\x7be3327fcf6bf6d4dce5fa0ead39dab47c553121fa94147701db0769aa1d1ec4', '\x20d8ad7953acbf99792b6c597e533d720c7ed1a6bd7c6bccbd3496777938aae5');
INSERT INTO turnlog_events VALUES (86, 'session:saved', 8, 'TurnInferred/1', '{"index":1,"revision":3,"role":"user","turn_id":"turn-432d7c9587865f0c55d4","number":1}', 1798610198933474, NULL, '15a8548f7527383478', 51, NULL, NULL, '\x6207ba697f682ff586f5e23bda2f7edb0d3d21a3f63aa58fd410ee022c68d9e3', '\x2839e86be37f696cb99e1fbe0aa32e5f3bc81f3bf81b2ed718ca2d910d5d3b4e');
INSERT INTO turnlog_events VALUES (88, 'session:recovered-3a8fdc9b7daf9e48ad66', 1, 'SessionCopied/1', '{"kind":"recovery","source_id":"saved","family_id":"recovered-3a8fdc9b7daf9e48ad66","length":1}', 1798610198942086, NULL, '15a8548f7527383478', 53, NULL, NULL, NULL, '\x1960d7ab572061805538aeb68d50ed5d75b141b6c8fcc59dcf859b570d8f392c');
INSERT INTO turnlog_events VALUES (89, 'copy:recovered-3a8fdc9b7daf9e48ad66', 1, 'CopyCommitted/1', '{"kind":"recovery","source_id":"saved","host":"15a8548f7527383478","source_version":9,"source_hash":"b2521e88206eea8efa4c424bab64ff234410a395ed878897fc0c67bd8d91319f"}', 1798610198942086, NULL, '15a8548f7527383478', 53, NULL, NULL, '\x23014d3ce1ee40b6f95edf2e9f7dac1f5539016948b2e504aa9fb42dd3e08129', '\x826756862180b14e976f184bc534105da885775046ac39392b55d3dc0be551c0');
INSERT INTO turnlog_events VALUES (90, 'session:recovered-3a8fdc9b7daf9e48ad66', 2, 'TurnInferred/1', '{"index":1,"revision":1,"role":"user","turn_id":"turn-8ba2525061da6763d399","number":1}', 1798610198942086, NULL, '15a8548f7527383478', 53, NULL, NULL, '\xd4addb079e240280e6d6e3ae59344c80ea14a827831336dfb7e829d33c36ecfe', '\x5857e9be3913c99de3ae559534824fa4fe51e303dd744ef7ee10050ee193e046');
INSERT INTO turnlog_events VALUES (91, 'copy:recovered-3a8fdc9b7daf9e48ad66', 2, 'CopyKept/1', '{}', 1798610198945646, NULL, '15a8548f7527383478', 54, NULL, NULL, NULL, '\x39f2a338793ebade6f3582fc8d68eaae1fa63314dcf12262aa347aec7827e71e');
INSERT INTO turnlog_events VALUES (92, 'session:recovered-753e93af85cb8c2ecdd8', 1, 'SessionCopied/1', '{"kind":"recovery","source_id":"saved","family_id":"recovered-753e93af85cb8c2ecdd8","length":1}', 1798610198952713, NULL, '15a8548f7527383478', 56, NULL, NULL, NULL, '\x03abced3036be0d4859e2ead285a403e473194cc98254efc5ed17bdafaf5e558');
INSERT INTO turnlog_events VALUES (93, 'copy:recovered-753e93af85cb8c2ecdd8', 1, 'CopyCommitted/1', '{"kind":"recovery","source_id":"saved","host":"15a8548f7527383478","source_version":9,"source_hash":"b2521e88206eea8efa4c424bab64ff234410a395ed878897fc0c67bd8d91319f"}', 1798610198952713, NULL, '15a8548f7527383478', 56, NULL, NULL, '\x1f16390821f0d780e36654058c3045c75fffecc0c4f95f9548a5349e62faff37', '\x20687e3bbb01c28c403ca826a4de1ac3f7d5ed976dc4ceba32a4be8163604795');
INSERT INTO turnlog_events VALUES (94, 'session:recovered-753e93af85cb8c2ecdd8', 2, 'TurnInferred/1', '{"index":1,"revision":1,"role":"user","turn_id":"turn-ba280b993eb1bf5c97ce","number":1}', 1798610198952713, NULL, '15a8548f7527383478', 56, NULL, NULL, '\xedd6f6c3f79a4705c77c5745c80bf9eaac73dbc952659f73e6da3dd6738f473e', '\xab6a089719c235c4aec2e03abd070e6d25dd15aff10cb80083527f86bdeaa9dd');
INSERT INTO turnlog_events VALUES (95, 'session:redacted', 1, 'SessionCreated/1', '{"root_id":"redacted","family_id":"redacted","origin":"run"}', 1798610198956274, NULL, '15a8548f7527383478', 57, NULL, NULL, '\xb7252e1194a55c7d5126b9cdc94a3a15a9761b4073df5397744727c54f033711', '\xa4eaee3b102efcf97b8a7250963a629f0e629a5821d2e6ac7edac207cb543304');
INSERT INTO turnlog_events VALUES (96, 'session:redacted', 2, 'RootTurnAdmitted/1', '{"index":0,"revision":1,"role":"user","turn_id":"t1","number":1,"host":"15a8548f7527383478"}', 1798610198959791, NULL, '15a8548f7527383478', 59, NULL, NULL, '\x982f37ac265277efdc1ba12000f0a004d3df0d1e751f4aac22a53a05bf2475b9', '\x590150dde691ff8d8605b6214e710d4172e0fe70961c01094be5ecd075e3e6c3');
INSERT INTO turnlog_events VALUES (97, 'session:redacted', 3, 'MessageAppended/1', '{"index":1,"revision":2,"role":"assistant","turn_id":"t1","calls":["pay"]}', 1798610198962785, NULL, '15a8548f7527383478', 60, NULL, NULL, '\x8b4c93792d9406b6b991b1b0855d24b136a4a9c0d7e8d3c59e738bea175f5957', '\x4cfbdc86e330ee9eddd75d2c073f596271f23fbd5c3c731fc8d7833cc213fe4c');
INSERT INTO turnlog_events VALUES (98, 'session:redacted', 4, 'TurnEnded/1', '{"turn_id":"t1","status":"failed"}', 1798610198965123, NULL, '15a8548f7527383478', 61, NULL, NULL, NULL, '\x4cf87659621ade461896a1d06c039d1b6e7c3450693d32f34e4f11d1bbcdf28f');
INSERT INTO turnlog_events VALUES (99, 'session:redacted', 5, 'TranscriptRewound/1', '{"length":0,"dropped":2,"revision":3,"dropped_input":true}', 1798610198970512, NULL, '15a8548f7527383478', 63, NULL, NULL, NULL, '\x6676126e7259bab8e9f9b49fe613b13475623ed17cbf57d7b8e424caf34784f5');
INSERT INTO turnlog_events VALUES (100, 'session:redacted', 6, 'TurnInferred/1', '{"index":0,"revision":3,"role":"user","turn_id":"turn-c8e9ddba8e5f75128f96","number":1}', 1798610198970512, NULL, '15a8548f7527383478', 63, NULL, NULL, '\xbfdd69f556150ddc5364fb144b646999935529df166841e6b917a0537018af08', '\x6ef6444c92038f6ef201df69229fbc630be730dbf4ab65477c76b101b734e993');
INSERT INTO turnlog_events VALUES (101, 'session:redacted', 7, 'MessageAppended/1', '{"index":1,"revision":3,"role":"assistant","turn_id":"turn-c8e9ddba8e5f75128f96","calls":["pay"],"unsettled":["pay"],"shared":97}', 1798610198970512, NULL, '15a8548f7527383478', 63, NULL, NULL, NULL, '\x40fdd54ded0c4ed807256cb1fbbcb85be56e8376afd39b302bbc83817dcd2b3e');
INSERT INTO turnlog_events VALUES (102, 'session:saved', 10, 'SubmissionBegun/1', '{"submission_id":"accepted","revision":1,"host":"15a8548f7527383478"}', 1798610198979592, NULL, '15a8548f7527383478', 67, NULL, NULL, NULL, '\x8469c787636a72c1c7a0058724ba964b372b2298319e2a53c34bb31a946fbd46');
INSERT INTO turnlog_events VALUES (103, 'session:saved', 11, 'SubmissionSettled/1', '{"submission_id":"accepted","accepted":true}', 1798610198984017, NULL, '15a8548f7527383478', 69, NULL, NULL, NULL, '\xe2245b24f7f2a1fd1a8c1b54c011e91d1bf61a858b7c259763600c86ba68fc99');
INSERT INTO turnlog_events VALUES (104, 'session:saved', 12, 'SubmissionBegun/1', '{"submission_id":"unknown","revision":3,"host":"15a8548f7527383478"}', 1798610198993400, NULL, '15a8548f7527383478', 75, NULL, NULL, NULL, '\xaa9c59c5b5a215d7791b82b8b283ba13b1fac5d98a84e71394ad33ea0629882f');
INSERT INTO turnlog_events VALUES (105, 'workspace:/', 1, 'WorkspaceRegistered/1', '{}', 1798610198997439, NULL, '15a8548f7527383478', 77, NULL, NULL, NULL, '\x6c65f804a404f658a8f1b478752057afb35f6c4ce8a02189126b6548649d27c8');
INSERT INTO turnlog_events VALUES (106, 'workspace:/merged', 1, 'WorkspaceRegistered/1', '{}', 1798610199001410, NULL, '15a8548f7527383478', 79, NULL, NULL, NULL, '\x9a06c70716fbd61c37173fca7922c909e85d1aa1d6d11bfb098dd67573c3e397');
INSERT INTO turnlog_events VALUES (107, 'workspace:/removed', 1, 'WorkspaceRegistered/1', '{}', 1798610199004180, NULL, '15a8548f7527383478', 81, NULL, NULL, NULL, '\x82f092c715de8343a392f3b8baf973b5d8816a39e4d7d06f2d0a93a433b08884');
INSERT INTO turnlog_events VALUES (108, 'workspace:/merged', 2, 'WorkspaceMerged/1', '{"into":"/"}', 1798610199006661, NULL, '15a8548f7527383478', 82, NULL, NULL, NULL, '\x2276c3c6b9c7f4aab80dc9be56fc8578117bbd96e96607d7df2ef25be6401eef');
INSERT INTO turnlog_events VALUES (109, 'workspace:/removed', 2, 'WorkspaceRemoved/1', '{}', 1798610199017236, NULL, '15a8548f7527383478', 85, NULL, NULL, NULL, '\xef5f375805d3ca260d7658416af6ab2a7a82c6612248c79ca87cd2346f96540b');
INSERT INTO turnlog_events VALUES (110, 'creation:ready', 1, 'CreationReserved/1', '{"session_id":"session-02df7bc0d2e2061c04de","topic_id":"topic-ddc89f70c38df22b7b77","directory":"/merged","host":"15a8548f7527383478"}', 1798610199024958, NULL, '15a8548f7527383478', 89, NULL, NULL, '\xb565f685440cf487ac75933b21ce001517e15e66a6794d62850bdab6d86ed22b', '\xae5399e1c2bc83f5511d0656d458c282c138e13abd8c9de764dfd0eccb37de75');
INSERT INTO turnlog_events VALUES (111, 'session:session-02df7bc0d2e2061c04de', 1, 'SessionCreated/1', '{"root_id":"session-02df7bc0d2e2061c04de","family_id":"session-02df7bc0d2e2061c04de","origin":"run","workspace":"/","ready":false}', 1798610199031614, NULL, '15a8548f7527383478', 91, NULL, NULL, '\x0d17b9fbdb0b6d11f4183811d802d2482232dc178c4711ffb7780130b2e312d5', '\xcd21398d0e34090828aa6e869be8e7dc3ad263fdae34550e85b7ef8081114055');
INSERT INTO turnlog_events VALUES (112, 'creation:ready', 2, 'CreationStarted/1', '{"host":"15a8548f7527383478"}', 1798610199031614, NULL, '15a8548f7527383478', 91, NULL, NULL, NULL, '\x20b4e94d8944f8ae8159d64624401c0c1bde6f10e71cc168c0fc619eed7f8818');
INSERT INTO turnlog_events VALUES (113, 'session:session-02df7bc0d2e2061c04de', 2, 'SessionReadied/1', '{}', 1798610199038888, NULL, '15a8548f7527383478', 92, NULL, NULL, NULL, '\x5d56944a086ded01212893b64a7d53695b6910b112bae9daad3ed4f6b83abeb0');
INSERT INTO turnlog_events VALUES (114, 'creation:ready', 3, 'CreationPublished/1', '{}', 1798610199038888, NULL, '15a8548f7527383478', 92, NULL, NULL, NULL, '\x8c2ef45836653819d3fa736e69c8417a7db68e6ec3de6ccfeef44400cb437d01');
INSERT INTO turnlog_events VALUES (115, 'creation:unfinished', 1, 'CreationReserved/1', '{"session_id":"session-b42f256d4c59dc7195d6","topic_id":"topic-9eba20681b3d117f5f82","directory":"/","host":"15a8548f7527383478"}', 1798610199048111, NULL, '15a8548f7527383478', 96, NULL, NULL, '\x5bea2c57dd77243492a83964b1071ba0515c3691bc45ed630f0831435d8fc24a', '\x7bd0a53e42ea7d29e8d6d5db1401f49909249b53c6f1033ac9030e6e73293dc6');
INSERT INTO turnlog_events VALUES (116, 'session:session-b42f256d4c59dc7195d6', 1, 'SessionCreated/1', '{"root_id":"session-b42f256d4c59dc7195d6","family_id":"session-b42f256d4c59dc7195d6","origin":"run","workspace":"/","ready":false}', 1798610199051951, NULL, '15a8548f7527383478', 98, NULL, NULL, '\x74de1f211caa2050dc229f87cf584843f21753aab219cb7c9bcb104193ba028f', '\x6a925fbae7dd46812c6026d0225685481922debc2eaf0f782f0e44acfc88fa14');
INSERT INTO turnlog_events VALUES (117, 'creation:unfinished', 2, 'CreationStarted/1', '{"host":"15a8548f7527383478"}', 1798610199051951, NULL, '15a8548f7527383478', 98, NULL, NULL, NULL, '\xf54638dee8081975c4bbfd4cccd4c396a86e2811d38682380805767294f92344');
INSERT INTO turnlog_events VALUES (118, 'creation:unfinished', 3, 'CreationReleased/1', '{}', 1798610199055879, NULL, '15a8548f7527383478', 99, NULL, NULL, NULL, '\x69af9a494659976cd7e59c9b02814f3b78d8b91236ccee32d7e2517a073f4e41');
INSERT INTO turnlog_events VALUES (119, 'creation:failed', 1, 'CreationReserved/1', '{"session_id":"session-82202b01f25484b4eee5","topic_id":"topic-026597f99f76b39b3262","directory":"/removed","host":"15a8548f7527383478"}', 1798610199060897, NULL, '15a8548f7527383478', 103, NULL, NULL, '\x852e4c32bfaff33911e41d58ad13df9064bce7c79a534d1506a1a4f9bc183a37', '\x4673d5e72aac8171470d5c0ff50d8606d0fda5144f1560063afd800584422b82');
INSERT INTO turnlog_events VALUES (120, 'creation:failed', 2, 'CreationFailed/1', '{"failure":"workspace_removed"}', 1798610199060897, NULL, '15a8548f7527383478', 103, NULL, NULL, NULL, '\xbf6213ecd47aa30a36aa6d16728f38c404b14c71eef570d960e254a86796f782');
INSERT INTO turnlog_events VALUES (121, 'creation:dismissed', 1, 'CreationReserved/1', '{"session_id":"session-bfae5d5745d83f666d4a","topic_id":"topic-5b4b325c850f8513b895","directory":"/removed","host":"15a8548f7527383478"}', 1798610199065870, NULL, '15a8548f7527383478', 107, NULL, NULL, '\x4d88ad6798936067e310d8c463681d6a2d9b43f743a7a24bfa8f4823d169b865', '\x2824eb25c60538ecae044fcb7c16b2516c805dd6dc2f68cb005f6907a0c2af01');
INSERT INTO turnlog_events VALUES (122, 'creation:dismissed', 2, 'CreationFailed/1', '{"failure":"workspace_removed"}', 1798610199065870, NULL, '15a8548f7527383478', 107, NULL, NULL, NULL, '\x78afffa6c1a959e10050e0c1079fee31ec7cfca77b0caf7368c146ed294497b2');
INSERT INTO turnlog_events VALUES (123, 'creation:dismissed', 3, 'CreationDismissed/1', '{}', 1798610199067691, NULL, '15a8548f7527383478', 108, NULL, NULL, NULL, '\xcd57edf635999508a55947a551e1ac0715c2f16e19469991ea144f69a7c96d51');
INSERT INTO turnlog_events VALUES (124, 'session:chat', 1, 'SessionCreated/1', '{"root_id":"chat","family_id":"chat","origin":"run","owner":"u1"}', 1798610199069576, NULL, '15a8548f7527383478', 109, NULL, NULL, '\x71935ab41bb335c6f7c1bde38a43d0113980f4adfcb24409faa1563473755708', '\xae56c1fe474f3bc5d21a73afbda22bfbd3690b22ca8d3de098f2544bae5596ff');
INSERT INTO turnlog_events VALUES (125, 'session:chat', 2, 'RootTurnAdmitted/1', '{"index":0,"revision":1,"role":"user","turn_id":"t1","number":1,"host":"15a8548f7527383478","deadline":600.0}', 1798610199072821, NULL, '15a8548f7527383478', 111, NULL, NULL, '\x0f93a062bd97cd001fd6bf0ac2edad7d6b79650eed991f18c9a86c19e84fc963', '\xa6f0edae128c25173923e65d12f335d0394f5082088274e6a5c028c4feeea14a');
INSERT INTO turnlog_events VALUES (126, 'session:chat', 3, 'NotesMerged/1', '{}', 1798610199072821, NULL, '15a8548f7527383478', 111, NULL, NULL, '\xda8a728705eda1836cc90fc2fa93335e88adcafc7743286cabfb76af0d04a232', '\x2d3b19915950a6bbe0ec7723904393e6086efcb626e86cb0b37d749cb0a540a9');
INSERT INTO turnlog_events VALUES (127, 'session:chat', 4, 'RequestTextStored/1', '{}', 1798610199078787, NULL, '15a8548f7527383478', 113, NULL, NULL, '\xc1a0f736cad4b3ef28b3de2ff7f2ffa28c78da234d3337781bb24fe595054ee8', '\x32741e0b37cb53a7aa91db41f340e7257514bebd7d30ab45b117e7792934645a');
INSERT INTO turnlog_events VALUES (128, 'session:chat', 5, 'RequestTextStored/1', '{}', 1798610199078787, NULL, '15a8548f7527383478', 113, NULL, NULL, '\x1ea6e1258f1736d6e2a56f30046fbbd7ce8e4d689b7427ea7afd9559c6ca7bca', '\x08dc488900e1aa9c5cd0623b0c1ca792192e931dd85a959507eb240e02547cf0');
INSERT INTO turnlog_events VALUES (129, 'session:chat', 6, 'RequestRecorded/1', '{"revision":1,"parts":[4,[0,1]],"turn_id":"t1","settings":5}', 1798610199078787, NULL, '15a8548f7527383478', 113, NULL, NULL, NULL, '\x4b3406f9ab1a0302ef9b5ea3aaa578a937943c8cf5eac9621e02a5b63a5c1f6f');
INSERT INTO turnlog_events VALUES (130, 'session:chat', 7, 'MessageAppended/1', '{"index":1,"revision":2,"role":"assistant","turn_id":"t1","partial":true}', 1798610199084864, NULL, '15a8548f7527383478', 115, NULL, NULL, '\xb10e4fc7e73aab174841d5d211839caefef19e393771078fa9cf946433d46a01', '\x13e466d6c9966c3bf3181a9a320ce4aa99dbdc3e68b1d183901700491a44657b');
INSERT INTO turnlog_events VALUES (131, 'session:chat', 8, 'TurnEnded/1', '{"turn_id":"t1","status":"cancelled","stopped":true,"has_reason":true}', 1798610199084864, NULL, '15a8548f7527383478', 115, NULL, NULL, '\x6b47ff45c318dfcc702ffaf5fbcc3de0a7ed91953b9749f8760f612311af6d10', '\x295f275b31df1c0453e13aec1af40202f56405a38e62f1a0ca375754f9b82966');
INSERT INTO turnlog_events VALUES (132, 'session:chat', 9, 'UsageAdded/1', '{"turn_id":"t1","totals":{"tokens":5,"cost":0.1}}', 1798610199089454, NULL, '15a8548f7527383478', 117, NULL, NULL, '\xa9dc0de5a15c60973b2b5f504f2a55316b25d92382931098a4af1c441dbf49d0', '\xf56186a9a57bb80a89ad9ff784a4271cc3ffef5e3cf94c0f1e7c9f78e49a7ce7');
INSERT INTO turnlog_events VALUES (133, 'session:chat', 10, 'UsageAdded/1', '{"turn_id":"t1","totals":{"cost":0.2}}', 1798610199093177, NULL, '15a8548f7527383478', 119, NULL, NULL, '\xc84457e1cfe277421bf1db319fb0347403e89c72d24604a3ffcea874217215f8', '\x8031f0c257d281124da12ea723b9ef8aa1d44a4d229c383292a002416b28eb1e');
INSERT INTO turnlog_events VALUES (134, 'session:chat', 11, 'NotesMerged/1', '{"message":130}', 1798610199102599, NULL, '15a8548f7527383478', 121, NULL, NULL, '\x54da1663393e3ba7c16fd3e2f17ad4f21cc36deb6f9c07863deba03afe158c54', '\x6b81c031576ed56f416d6e20314c0ba3d4dc028a6bff9e831b57c90aecaa3202');
INSERT INTO turnlog_events VALUES (135, 'root:chat', 1, 'FamilyExtended/1', '{"member_id":"again","index":2}', 1798610199107819, NULL, '15a8548f7527383478', 123, NULL, NULL, NULL, '\x69e13581c35102b733999fac0817e482d5b3fd9a62fda6d71b3701d5b55544b7');
INSERT INTO turnlog_events VALUES (136, 'session:again', 1, 'SessionCopied/1', '{"kind":"retry","source_id":"chat","family_id":"chat","length":0,"replaces":125}', 1798610199107819, NULL, '15a8548f7527383478', 123, NULL, NULL, NULL, '\x39852092dc0339fa28e3ba9cf75e1d39f679140473535fcaa4de9628aee7af87');
INSERT INTO turnlog_events VALUES (137, 'copy:again', 1, 'CopyCommitted/1', '{"kind":"retry","source_id":"chat","host":"15a8548f7527383478","turn_id":"t1","index":2,"replaced_input":125,"repeats_input":true,"source_version":11,"source_hash":"6b81c031576ed56f416d6e20314c0ba3d4dc028a6bff9e831b57c90aecaa3202"}', 1798610199107819, NULL, '15a8548f7527383478', 123, NULL, NULL, '\x530e905fdbefc3d094046b0d3b66b3e7a6a21dd2aae0999fada95207c1c40e2a', '\xc0c35587bbd16d9a2e9e61d0bb93f0b8d4bdfd12774ef0ea26fac54f71c17993');
INSERT INTO turnlog_events VALUES (138, 'session:again', 2, 'RootTurnAdmitted/1', '{"index":0,"revision":1,"role":"user","turn_id":"turn-696dea7cef9a6dc6db1c","number":1,"host":"15a8548f7527383478","message_id":"message-aa3068c83254b1013ea8"}', 1798610199107819, NULL, '15a8548f7527383478', 123, NULL, NULL, '\xce48d1606c8a6fa47129d03a552d8c2f877976dc65bc268156bfde74491cf6f7', '\x2da6d65dfc559fcc4e9e6f669e04cb5f150778b5fac3103c0a6ff3471bd41d79');
INSERT INTO turnlog_events VALUES (139, 'session:again', 3, 'TurnEnded/1', '{"turn_id":"turn-696dea7cef9a6dc6db1c","status":"completed"}', 1798610199110660, NULL, '15a8548f7527383478', 124, NULL, NULL, NULL, '\x1176d7afebb4552d0b7fecd7e9568f676f8ff00060c374f28e92a9bb16661d87');
INSERT INTO turnlog_events VALUES (140, 'root:chat', 2, 'VersionSelected/1', '{"member_id":"chat"}', 1798610199113107, NULL, '15a8548f7527383478', 126, NULL, NULL, NULL, '\x9cf3307afecc8e9f7f823f28e09ad9cc9cb4e99b3293511a9e27b064adcce8a1');
INSERT INTO turnlog_events VALUES (141, 'root:chat', 3, 'FamilyTagged/1', '{"tags":["pinned"]}', 1798610199115256, NULL, '15a8548f7527383478', 128, NULL, NULL, NULL, '\x86b5504d3549b4cb51d583426f979137046dda7e6832fd952c2468d494cbc95a');
INSERT INTO turnlog_events VALUES (142, 'session:chat', 12, 'StateSet/1', '{"name":"dropped"}', 1798610199117767, NULL, '15a8548f7527383478', 129, NULL, NULL, '\x9caf7b21b55928c018eaa2bf3afffa674c69c72aa85cdd6290b149d2d2c71e73', '\xb3af78c42b413496e3f1ef247d9e0017fdad52872a13671435b8d1e706144fe3');
INSERT INTO turnlog_events VALUES (143, 'session:chat', 13, 'StateSet/1', '{"name":"kept"}', 1798610199117767, NULL, '15a8548f7527383478', 129, NULL, NULL, '\x958e8666bf59b3cc6e2437abdc27d594a632a9d307250ccb8d01d4704b4daf29', '\x3eed24ef392f8f80efc98d86183f38c03ee667f8634dd24457b508e00808fe61');
INSERT INTO turnlog_events VALUES (144, 'session:chat', 14, 'StateRemoved/1', '{"name":"dropped"}', 1798610199120087, NULL, '15a8548f7527383478', 130, NULL, NULL, NULL, '\x789621b52567730e72ca9f8768b6e16f5ec3b0fd8ba9424ac1654d11a6bbacc8');
INSERT INTO turnlog_events VALUES (145, 'root:chat', 4, 'FamilyHeld/1', '{}', 1798610199121575, NULL, '15a8548f7527383478', 131, NULL, NULL, NULL, '\x5902fa763f1817502d3f728b6895c57e89f37ccbfdf2cc4272605eb1715e1fe3');
INSERT INTO turnlog_events VALUES (146, 'root:chat', 5, 'FamilyReleased/1', '{}', 1798610199123726, NULL, '15a8548f7527383478', 132, NULL, NULL, NULL, '\xf57f172409cd0cdff709cd36180d9e93cb77dcc6b380fa6cf518f6d9f2306431');
INSERT INTO turnlog_events VALUES (147, 'session:chat', 15, 'MessageRedacted/1', '{"positions":[125,138],"messages":[125,138]}', 1798610199138990, NULL, '15a8548f7527383478', 134, NULL, NULL, '\x4a1da2d51727ade1fe0d3a6be163e8cd2139b1edbbe46920826565b2296e65d3', '\x1605af15e831ff4059cf0a8db9153de5e57f2b76f3d2736046d3f54647f58f5d');
INSERT INTO turnlog_events VALUES (148, 'session:chat', 16, 'TextErased/1', '{"positions":[126,137]}', 1798610199138990, NULL, '15a8548f7527383478', 134, NULL, NULL, NULL, '\xd2327cc6f9170bc9791006e63c0c869681dbae38c2506f8ed5983a841ff5f375');
INSERT INTO turnlog_events VALUES (149, 'root:trip', 8, 'FamilyHeld/1', '{}', 1798610199147080, NULL, '15a8548f7527383478', 135, NULL, NULL, NULL, '\xd491a92607565c97bd3f2731ae185464a2d1dd65e4603832301dbc24beda5551');
INSERT INTO turnlog_events VALUES (150, 'session:sent', 1, 'SessionCreated/1', '{"root_id":"sent","family_id":"sent","origin":"run","owner":"u1"}', 1798610199164477, NULL, '15a8548f7527383478', 138, NULL, NULL, '\x56ae56c336cbf932824f022f7c71a86b5cc48fe4b051772ed3eb0f4468da30af', '\x23f94f8c10663f110c36c2bf694d2bf4eed7b637b07488641726aae01814a964');
INSERT INTO turnlog_events VALUES (151, 'session:sent', 2, 'RootTurnAdmitted/1', '{"index":0,"revision":1,"role":"user","turn_id":"t","number":1,"host":"15a8548f7527383478","assigned":{"runner":"default","attempts":2,"idle":600.0}}', 1798610199164477, NULL, '15a8548f7527383478', 139, NULL, NULL, '\x56c03a01e3753d05bcf3a1548176b63bf88156a63e82dc3ad8d911931d37a125', '\x4f6ddcbb59fcb4b0ca8efd575267b5e1ca7f2c4e867bb03734f954cc68ae9ceb');
INSERT INTO turnlog_events VALUES (152, 'session:sent', 3, 'MessageAppended/1', '{"index":1,"revision":2,"role":"assistant","turn_id":"t","calls":["c0"]}', 1798610199172152, NULL, '15a8548f7527383478', 140, NULL, NULL, '\x2865f2904a81976af814a51e0f2dfcbf97e427b9792171d1ab2a63534250dd54', '\xf42682ebe780e70bc52f05a8f29fb869555dde8721d0b5cbf622dc17e25c5362');
INSERT INTO turnlog_events VALUES (153, 'session:sent', 4, 'TurnPaused/1', '{"turn_id":"t"}', 1798610199175109, NULL, '15a8548f7527383478', 141, NULL, NULL, NULL, '\xe3646883ffdffbc108766d55726f10837a30c034dff377a7940b2b2b0f24691d');
INSERT INTO turnlog_events VALUES (154, 'session:sent', 5, 'TurnResumed/1', '{"turn_id":"t","host":"15a8548f7527383478","assigned":{"runner":"default","attempts":2,"idle":600.0},"approvals":{"c0":false}}', 1798610199189342, NULL, '15a8548f7527383478', 145, 'u1', NULL, '\x51e1cad64c7c0158a6b027ac2400ebabb7358ed9e319cdb8c5b1860d68e07894', '\x4841781283400382b3d288aa9f7d80e071f35ee69aed4e5dafe2655f6cf9ff51');
INSERT INTO turnlog_events VALUES (155, 'session:sent', 6, 'MessageAppended/1', '{"index":2,"revision":3,"role":"tool","turn_id":"t","answers":["c0"]}', 1798610199195727, NULL, '15a8548f7527383478', 147, NULL, NULL, '\x498023c8dd72fa38a48dc8c85b556276df08003675284e25c4700805b0e441bd', '\x5117f47bf768e966c65c823e6996d32c174e1072d648c3c232d27110acc402bf');
INSERT INTO turnlog_events VALUES (156, 'session:sent', 7, 'MessageAppended/1', '{"index":3,"revision":4,"role":"assistant","turn_id":"t","calls":["c1"]}', 1798610199199380, NULL, '15a8548f7527383478', 148, NULL, NULL, '\xf4f5a9b43b9b5d8f545c1f31b6e4c7ac905dc5c6f2cd335edd710723a61ee44a', '\xe6943768b560fc4fd5b8559fa8421832a808fe44617a0aa430c8f40b6ba44452');
INSERT INTO turnlog_events VALUES (157, 'session:sent', 8, 'TurnPaused/1', '{"turn_id":"t","number":2}', 1798610199202031, NULL, '15a8548f7527383478', 149, NULL, NULL, NULL, '\x2407914188e06d473c0ff1969eb16fbdea1512dc47e6ace3443e533b5cbb15d9');
INSERT INTO turnlog_events VALUES (158, 'session:sent', 9, 'MessageRedacted/1', '{"positions":[151],"messages":[151]}', 1798610199218137, NULL, '15a8548f7527383478', 152, NULL, NULL, '\x414c009884fc2bcab8d610b930c7863923db0da6d630006c3137fa39b01bfc8d', '\x926c0996ea8db86fa50320054d24af60b28877f770e28a948a283e70c5d80fc2');
INSERT INTO turnlog_events VALUES (159, 'session:sent', 10, 'TextErased/1', '{"positions":[154]}', 1798610199218137, NULL, '15a8548f7527383478', 152, NULL, NULL, NULL, '\xa7ea30682f7134edb707757ff0ff6c76f5169365219b5acad76846a9df8b15de');
INSERT INTO turnlog_events VALUES (160, 'session:sent', 11, 'TextErased/1', '{"positions":[]}', 1798610199218137, NULL, '15a8548f7527383478', 152, NULL, NULL, NULL, '\x2749bc02fddd6dec919cfc46a973327569ada0fe970530655d2b936fc78049e8');
INSERT INTO turnlog_events VALUES (161, 'session:forgotten', 1, 'SessionCreated/1', '{"root_id":"forgotten","family_id":"forgotten","origin":"run"}', 1798610199239663, NULL, '15a8548f7527383478', 153, NULL, NULL, '\x9f6d416456e96ba75a318586fc940ac991aa1a0ce31339891d10e9d9cef866b7', '\x980e9d067ae744ebe68c15f1c446130fe3151409fa6e9ad728c35207f403ef4f');
INSERT INTO turnlog_events VALUES (162, 'session:forgotten', 2, 'TurnInferred/1', '{"index":0,"revision":1,"role":"user","turn_id":"t1","number":1}', 1798610199244410, NULL, '15a8548f7527383478', 155, NULL, NULL, '\xd8d236c8b50c77ef19728d9c1231f1133fd065fc3b4437cff447e471dda450ed', '\xbf1ac64e81240cbaff47aebc46749978d2d820db40b06a632e249716de7c174b');
INSERT INTO turnlog_events VALUES (163, 'session:forgotten', 3, 'MessageAppended/1', '{"index":1,"revision":1,"role":"assistant","turn_id":"t1"}', 1798610199244410, NULL, '15a8548f7527383478', 155, NULL, NULL, '\xa5cf36eed4c19946dc412c07faf83824da8a1ef6feadb6b34373d2b5880c8789', '\x949b06d9c7aeb4d75429afc04091e12b209b25e368fae4f08537b27a60d0b500');
INSERT INTO turnlog_events VALUES (164, 'session:forgotten', 4, 'TurnInferred/1', '{"index":2,"revision":2,"role":"user","turn_id":"t2","number":2,"previous_id":"t1"}', 1798610199247346, NULL, '15a8548f7527383478', 156, NULL, NULL, '\x5164dfea960a4ffa5563fa63c69b9a054415568fec686b0a54a27aa9c06fb221', '\x07371dd57a0c8f343fa37e83d9774f29fe2bcd6445ec6c1a747c28c6d020dd98');
INSERT INTO turnlog_events VALUES (165, 'session:survivor', 1, 'SessionCopied/1', '{"kind":"branch","source_id":"forgotten","family_id":"survivor","length":2,"last_turn_id":"t1","turns":1,"extensible":true}', 1798610199254003, NULL, '15a8548f7527383478', 158, NULL, NULL, NULL, '\xc27ad29456089e8efbf2b6e420ec8475bed05877ccbd85b633271f848502588c');
INSERT INTO turnlog_events VALUES (166, 'copy:survivor', 1, 'CopyCommitted/1', '{"kind":"branch","source_id":"forgotten","host":"15a8548f7527383478","turn_id":"t1","source_version":4,"source_hash":"07371dd57a0c8f343fa37e83d9774f29fe2bcd6445ec6c1a747c28c6d020dd98"}', 1798610199254003, NULL, '15a8548f7527383478', 158, NULL, NULL, NULL, '\x3b124e7afc8a985e96fd7fe969bf35c62c365e53e8cffdce871a64db9becb260');
INSERT INTO turnlog_events VALUES (167, 'session:forgotten', 5, 'SessionDeleted/1', '{}', 1798610199265635, NULL, '15a8548f7527383478', 160, NULL, NULL, NULL, '\xff4f7af3682ec2c9b3f249a87f1753a4d383c27a1571004915ce8b934d8f79ad');
INSERT INTO turnlog_events VALUES (168, 'session:forgotten', 6, 'SessionPurged/1', '{}', 1798610199265635, NULL, '15a8548f7527383478', 160, NULL, NULL, NULL, '\x641cda542f59ee5fd53e6448ea2d81063407c0d5d14c8aa4d7c224c0cdad0ae8');
INSERT INTO turnlog_events VALUES (169, 'session:forgotten', 7, 'TextErased/1', '{"positions":[161,164]}', 1798610199265635, NULL, '15a8548f7527383478', 160, NULL, NULL, NULL, '\xd1cbe37741764989c8eefe5a0ec840e5b3f688d194f4515bffe9963f006917fe');
INSERT INTO turnlog_families VALUES ('long', 'long', 61, 1577923200000000, 1, 1, 0, 27, NULL, NULL);
INSERT INTO turnlog_families VALUES ('branch', 'branch', 64, 1798610198882077, 0, 1, 1, 24, 'u1', NULL);
INSERT INTO turnlog_families VALUES ('trip', 'retry', 71, 1798610198897831, 0, 1, 0, 24, 'u1', NULL);
INSERT INTO turnlog_families VALUES ('saved', 'saved', 87, 1798610198933474, 0, 1, 0, 79, NULL, NULL);
INSERT INTO turnlog_families VALUES ('recovered-3a8fdc9b7daf9e48ad66', 'recovered-3a8fdc9b7daf9e48ad66', 90, 1798610198942086, 0, 1, 0, 79, NULL, NULL);
INSERT INTO turnlog_families VALUES ('recovered-753e93af85cb8c2ecdd8', 'recovered-753e93af85cb8c2ecdd8', 94, 1798610198952713, 0, 0, 0, 79, NULL, NULL);
INSERT INTO turnlog_families VALUES ('redacted', 'redacted', 101, 1798610198970512, 0, 1, 0, 95, NULL, NULL);
INSERT INTO turnlog_families VALUES ('session-02df7bc0d2e2061c04de', 'session-02df7bc0d2e2061c04de', 111, 1798610199031614, 0, 1, 0, 111, NULL, '/');
INSERT INTO turnlog_families VALUES ('session-b42f256d4c59dc7195d6', 'session-b42f256d4c59dc7195d6', 116, 1798610199051951, 0, 1, 0, 116, NULL, '/');
INSERT INTO turnlog_families VALUES ('chat', 'chat', 138, 1798610199107819, 0, 1, 0, 124, 'u1', NULL);
INSERT INTO turnlog_families VALUES ('sent', 'sent', 156, 1798610199199380, 0, 1, 0, 150, 'u1', NULL);
INSERT INTO turnlog_families VALUES ('survivor', 'survivor', 165, 1798610199254003, 0, 1, 0, 161, NULL, NULL);
INSERT INTO turnlog_families VALUES ('forgotten', 'forgotten', 164, 1798610199247346, 0, -1, 0, 161, NULL, NULL);
INSERT INTO turnlog_head VALUES (1, 3, 169, 1798610199265635, 0, 2, 94, 169, NULL);
INSERT INTO turnlog_holds VALUES ('chat', 0, 146);
INSERT INTO turnlog_holds VALUES ('trip', 1, 149);
INSERT INTO turnlog_messages VALUES (1, 0, 2, 0, 1, 0, 'system', 1798610198777228);
INSERT INTO turnlog_messages VALUES (1, 1, 3, 0, 2, 0, 'user', 1798610198783119);
INSERT INTO turnlog_messages VALUES (4, 0, 5, 0, 1, 0, 'user', 1798610198790405);
INSERT INTO turnlog_messages VALUES (1, 2, 10, 0, 3, 0, 'assistant', 1798610198806695);
INSERT INTO turnlog_messages VALUES (1, 3, 11, 0, 3, 0, 'tool', 1798610198806695);
INSERT INTO turnlog_messages VALUES (1, 4, 12, 0, 3, 0, 'other', 1798610198806695);
INSERT INTO turnlog_messages VALUES (1, 5, 13, 20, 4, 0, 'user', 1798610198821985);
INSERT INTO turnlog_messages VALUES (27, 0, 28, 0, 1, 0, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 1, 29, 0, 1, 0, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 2, 30, 0, 1, 0, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 3, 31, 0, 1, 0, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 4, 32, 0, 1, 0, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 5, 33, 0, 1, 0, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 6, 34, 0, 1, 0, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 7, 35, 0, 1, 0, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 8, 36, 0, 1, 0, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 9, 37, 0, 1, 0, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 10, 38, 0, 1, 0, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 11, 39, 0, 1, 0, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 12, 40, 0, 1, 0, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 13, 41, 0, 1, 0, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 14, 42, 0, 1, 0, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 15, 43, 0, 1, 0, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 16, 44, 0, 1, 0, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 17, 45, 0, 1, 0, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 18, 46, 0, 1, 0, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 19, 47, 0, 1, 0, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 20, 48, 0, 1, 0, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 21, 49, 0, 1, 0, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 22, 50, 0, 1, 0, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 23, 51, 0, 1, 0, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 24, 52, 0, 1, 0, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 25, 53, 0, 1, 0, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 26, 54, 0, 1, 0, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 27, 55, 0, 1, 0, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 28, 56, 0, 1, 0, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 29, 57, 0, 1, 0, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 30, 58, 0, 1, 0, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 31, 59, 0, 1, 0, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 32, 60, 0, 1, 0, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 33, 61, 0, 1, 0, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (67, 5, 69, 0, 1, 0, 'user', 1798610198891540);
INSERT INTO turnlog_messages VALUES (79, 0, 80, 0, 1, 0, 'system', 1798610198924188);
INSERT INTO turnlog_messages VALUES (79, 1, 81, 0, 1, 0, 'user', 1798610198924188);
INSERT INTO turnlog_messages VALUES (79, 2, 82, 0, 1, 0, 'assistant', 1798610198924188);
INSERT INTO turnlog_messages VALUES (84, 1, 86, 0, 3, 0, 'user', 1798610198933474);
INSERT INTO turnlog_messages VALUES (84, 2, 82, 87, 3, 0, 'assistant', 1798610198933474);
INSERT INTO turnlog_messages VALUES (88, 1, 90, 0, 1, 0, 'user', 1798610198942086);
INSERT INTO turnlog_messages VALUES (92, 1, 94, 0, 1, 0, 'user', 1798610198952713);
INSERT INTO turnlog_messages VALUES (95, 0, 96, 0, 1, 0, 'user', 1798610198959791);
INSERT INTO turnlog_messages VALUES (95, 1, 97, 0, 2, 0, 'assistant', 1798610198962785);
INSERT INTO turnlog_messages VALUES (99, 0, 100, 0, 3, 0, 'user', 1798610198970512);
INSERT INTO turnlog_messages VALUES (99, 1, 97, 101, 3, 0, 'assistant', 1798610198970512);
INSERT INTO turnlog_messages VALUES (124, 0, 125, 0, 1, 0, 'user', 1798610199072821);
INSERT INTO turnlog_messages VALUES (124, 1, 130, 0, 2, 1, 'assistant', 1798610199084864);
INSERT INTO turnlog_messages VALUES (136, 0, 138, 0, 1, 0, 'user', 1798610199107819);
INSERT INTO turnlog_messages VALUES (150, 0, 151, 0, 1, 0, 'user', 1798610199164477);
INSERT INTO turnlog_messages VALUES (150, 1, 152, 0, 2, 0, 'assistant', 1798610199172152);
INSERT INTO turnlog_messages VALUES (150, 2, 155, 0, 3, 0, 'tool', 1798610199195727);
INSERT INTO turnlog_messages VALUES (150, 3, 156, 0, 4, 0, 'assistant', 1798610199199380);
INSERT INTO turnlog_messages VALUES (161, 0, 162, 0, 1, 0, 'user', 1798610199244410);
INSERT INTO turnlog_messages VALUES (161, 1, 163, 0, 1, 0, 'assistant', 1798610199244410);
INSERT INTO turnlog_messages VALUES (161, 2, 164, 0, 2, 0, 'user', 1798610199247346);
INSERT INTO turnlog_receipts VALUES ('sent', 'changes nothing', '[null,"{\"created\":false}"]');
INSERT INTO turnlog_request_texts VALUES ('chat', 4, 127);
INSERT INTO turnlog_request_texts VALUES ('chat', 5, 128);
INSERT INTO turnlog_requests VALUES ('chat', 't1', 129, 1798610199078787, 1, '[4,[0,1]]', NULL, 5);
INSERT INTO turnlog_segments VALUES (1, 'trip', NULL, 0, 0, NULL, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (4, 'scout', NULL, 0, 0, NULL, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (27, 'long', NULL, 0, 0, NULL, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (62, 'branch', 1, 5, 0, NULL, 1, 22, 10);
INSERT INTO turnlog_segments VALUES (64, 'branch', 1, 4, 1, NULL, 1, NULL, 10);
INSERT INTO turnlog_segments VALUES (67, 'retry', 1, 5, 0, NULL, 1, NULL, 10);
INSERT INTO turnlog_segments VALUES (73, 'abandoned', 1, 1, 0, NULL, 1, NULL, NULL);
INSERT INTO turnlog_segments VALUES (77, 'draft', 1, 5, 0, NULL, 1, NULL, 10);
INSERT INTO turnlog_segments VALUES (79, 'saved', NULL, 0, 0, NULL, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (84, 'saved', 79, 1, 3, NULL, 1, NULL, NULL);
INSERT INTO turnlog_segments VALUES (88, 'recovered-3a8fdc9b7daf9e48ad66', 79, 1, 0, 85, 1, NULL, NULL);
INSERT INTO turnlog_segments VALUES (92, 'recovered-753e93af85cb8c2ecdd8', 79, 1, 0, 85, 1, NULL, NULL);
INSERT INTO turnlog_segments VALUES (95, 'redacted', NULL, 0, 0, NULL, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (99, 'redacted', NULL, 0, 3, NULL, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (111, 'session-02df7bc0d2e2061c04de', NULL, 0, 0, NULL, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (116, 'session-b42f256d4c59dc7195d6', NULL, 0, 0, NULL, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (124, 'chat', NULL, 0, 0, NULL, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (136, 'again', NULL, 0, 0, NULL, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (150, 'sent', NULL, 0, 0, NULL, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (161, 'forgotten', NULL, 0, 0, NULL, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (165, 'survivor', 161, 2, 0, NULL, 0, NULL, 163);
INSERT INTO turnlog_sessions VALUES ('chat', 'stored', 0, 1, 16, 'chat', 'chat', NULL, NULL, NULL, 'u1', 'run', NULL, 124, 1798610199069576, 1798610199138990, 124, 1, NULL, 124, 2, 2, NULL, NULL, 0, 130, NULL, 1, 't1', NULL, NULL, 0, '{"tokens":5,"cost":0.30000000000000004}');
INSERT INTO turnlog_sessions VALUES ('scout', 'stored', 0, 1, 3, 'trip', 'trip', 'trip', 't1', 'scout', 'u1', 'run', NULL, 4, 1798610198788321, 1798610198794684, 4, 1, NULL, 4, 1, 1, NULL, NULL, 0, 5, NULL, 1, 't1', NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('unstored', 'bound', 0, 1, 1, 'trip', 'trip', NULL, NULL, NULL, 'u1', NULL, NULL, 8, 1798610198803757, 1798610198803757, NULL, 0, NULL, NULL, 0, 0, NULL, NULL, 0, NULL, NULL, 0, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('redacted', 'stored', 0, 1, 7, 'redacted', 'redacted', NULL, NULL, NULL, NULL, 'run', NULL, 95, 1798610198956274, 1798610198970512, 95, 3, NULL, 99, 2, 3, NULL, NULL, 0, 100, NULL, 1, 'turn-c8e9ddba8e5f75128f96', NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('saved', 'stored', 0, 1, 12, 'saved', 'saved', NULL, NULL, NULL, NULL, 'run', NULL, 79, 1798610198917228, 1798610198993400, 79, 4, NULL, 84, 3, 3, NULL, 85, 1, 82, NULL, 1, 'turn-432d7c9587865f0c55d4', NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('session-02df7bc0d2e2061c04de', 'stored', 0, 1, 2, 'session-02df7bc0d2e2061c04de', 'session-02df7bc0d2e2061c04de', NULL, NULL, NULL, NULL, 'run', '/', 111, 1798610199031614, 1798610199038888, 111, 0, NULL, 111, 0, 0, NULL, NULL, 0, NULL, NULL, 0, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('session-b42f256d4c59dc7195d6', 'stored', 0, 0, 1, 'session-b42f256d4c59dc7195d6', 'session-b42f256d4c59dc7195d6', NULL, NULL, NULL, NULL, 'run', '/', 116, 1798610199051951, 1798610199051951, 116, 0, NULL, 116, 0, 0, NULL, NULL, 0, NULL, NULL, 0, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('trip', 'stored', 0, 1, 18, 'trip', 'trip', NULL, NULL, NULL, 'u1', 'run', NULL, 1, 1798610198762386, 1798610198844330, 24, 3, NULL, 1, 6, 4, NULL, NULL, 1, 13, 22, 2, 't2', NULL, NULL, 0, '{"tokens":12}');
INSERT INTO turnlog_sessions VALUES ('long', 'stored', 0, 1, 35, 'long', 'long', NULL, NULL, NULL, NULL, 'import', NULL, 27, 1577923200000000, 1577923200000000, 27, 17, NULL, 27, 34, 1, NULL, NULL, 0, 61, NULL, 17, 'turn-12f4967dcb5032a97042', NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('branch', 'stored', 0, 1, 2, 'branch', 'branch', NULL, NULL, NULL, 'u1', 'run', NULL, 62, 1798610198873141, 1798610198882077, 24, 0, NULL, 64, 4, 1, NULL, NULL, 1, 10, NULL, 1, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('retry', 'stored', 0, 1, 4, 'retry', 'trip', NULL, NULL, NULL, 'u1', 'run', NULL, 67, 1798610198891540, 1798610198897831, 24, 2, 20, 67, 6, 1, NULL, NULL, 1, 69, NULL, 2, 'turn-7400565346d41993a15e', 'turn-7400565346d41993a15e', 5, 1, '{}');
INSERT INTO turnlog_sessions VALUES ('abandoned', 'abandoned', 0, 1, 2, 'abandoned', 'trip', NULL, NULL, NULL, 'u1', 'run', NULL, 73, 1798610198903686, 1798610198908059, 24, 0, 3, 73, 1, 0, NULL, NULL, 1, NULL, NULL, 0, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('draft', 'draft', 0, 1, 1, 'draft', 'trip', NULL, NULL, NULL, 'u1', 'run', NULL, 77, 1798610198914279, 1798610198914279, 24, 0, 20, 77, 5, 0, NULL, NULL, 1, 10, NULL, 1, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('sent', 'stored', 0, 1, 11, 'sent', 'sent', NULL, NULL, NULL, 'u1', 'run', NULL, 150, 1798610199164477, 1798610199218137, 150, 1, NULL, 150, 4, 4, NULL, NULL, 0, 151, NULL, 1, 't', 't', 0, 1, '{}');
INSERT INTO turnlog_sessions VALUES ('recovered-3a8fdc9b7daf9e48ad66', 'stored', 0, 1, 2, 'recovered-3a8fdc9b7daf9e48ad66', 'recovered-3a8fdc9b7daf9e48ad66', NULL, NULL, NULL, NULL, 'run', NULL, 88, 1798610198942086, 1798610198942086, 79, 1, NULL, 88, 2, 1, NULL, 85, 1, 90, NULL, 1, 'turn-8ba2525061da6763d399', NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('recovered-753e93af85cb8c2ecdd8', 'stored', 0, 1, 2, 'recovered-753e93af85cb8c2ecdd8', 'recovered-753e93af85cb8c2ecdd8', NULL, NULL, NULL, NULL, 'run', NULL, 92, 1798610198952713, 1798610198952713, 79, 1, NULL, 92, 2, 1, NULL, 85, 1, 94, NULL, 1, 'turn-ba280b993eb1bf5c97ce', NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('again', 'stored', 0, 1, 3, 'again', 'chat', NULL, NULL, NULL, 'u1', 'run', NULL, 136, 1798610199107819, 1798610199110660, 124, 1, 125, 136, 1, 1, NULL, NULL, 0, 138, NULL, 1, 'turn-696dea7cef9a6dc6db1c', NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('survivor', 'stored', 0, 1, 1, 'survivor', 'survivor', NULL, NULL, NULL, NULL, 'run', NULL, 165, 1798610199254003, 1798610199254003, 161, 0, NULL, 165, 2, 0, NULL, NULL, 0, 163, NULL, 1, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('forgotten', 'deleted', 1, 1, 7, 'forgotten', 'forgotten', NULL, NULL, NULL, NULL, 'run', NULL, 161, 1798610199239663, 1798610199265635, 161, 2, NULL, 161, 3, 2, NULL, NULL, 0, 164, NULL, 2, 't2', NULL, NULL, 0, '{}');
INSERT INTO turnlog_snapshots VALUES ('session:long', 35, 'Snapshot/1', '{"state":{"id":"long","version":35,"presence":"stored","root_id":"long","family_id":"long","length":34,"revision":1,"last_turn_id":"turn-12f4967dcb5032a97042","turns":17,"extensible":true,"replied":35,"user_activity":17}}');
INSERT INTO turnlog_spans VALUES (4, 't1', 0, 1, 1);
INSERT INTO turnlog_spans VALUES (1, 't1', 1, 5, 1);
INSERT INTO turnlog_spans VALUES (1, 't2', 5, 6, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-57c6c75fd2a6f27b77dd', 0, 2, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-f8a52d688f32ce97392a', 2, 4, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-9bcb65155c96230ee255', 4, 6, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-20d1e1d6c7bde042e1b5', 6, 8, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-71498a1bf6f1c9d7d63b', 8, 10, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-d550af86c27b2493f93e', 10, 12, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-188aa72a996f80b3cda6', 12, 14, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-facb4ec7b7635ecbe7a2', 14, 16, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-5be3747eaedada774fca', 16, 18, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-e636ad1f61cc5ae8cd7c', 18, 20, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-ee8bcb592d60dc4ff876', 20, 22, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-8c62edbdeed9d3be639a', 22, 24, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-a052ea9b21f39fc4a3c9', 24, 26, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-ad9b6e8c33e96a44cc59', 26, 28, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-fac9ab2a0edcd86f5d4b', 28, 30, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-d4336a5e67c42dd1609a', 30, 32, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-12f4967dcb5032a97042', 32, 34, 1);
INSERT INTO turnlog_spans VALUES (67, 'turn-7400565346d41993a15e', 5, 6, 1);
INSERT INTO turnlog_spans VALUES (79, 'turn-328a86d9e4ad111dd767', 1, 3, 1);
INSERT INTO turnlog_spans VALUES (84, 'turn-432d7c9587865f0c55d4', 1, 3, 1);
INSERT INTO turnlog_spans VALUES (88, 'turn-8ba2525061da6763d399', 1, 2, 1);
INSERT INTO turnlog_spans VALUES (92, 'turn-ba280b993eb1bf5c97ce', 1, 2, 1);
INSERT INTO turnlog_spans VALUES (95, 't1', 0, 2, 1);
INSERT INTO turnlog_spans VALUES (99, 'turn-c8e9ddba8e5f75128f96', 0, 2, 1);
INSERT INTO turnlog_spans VALUES (124, 't1', 0, 2, 1);
INSERT INTO turnlog_spans VALUES (136, 'turn-696dea7cef9a6dc6db1c', 0, 1, 1);
INSERT INTO turnlog_spans VALUES (150, 't', 0, 4, 1);
INSERT INTO turnlog_spans VALUES (161, 't1', 0, 2, 1);
INSERT INTO turnlog_spans VALUES (161, 't2', 2, 3, 1);
INSERT INTO turnlog_state VALUES ('chat', 'kept', 13, 143);
INSERT INTO turnlog_submissions VALUES ('saved', 'accepted', 1, 'accepted', '15a8548f7527383478');
INSERT INTO turnlog_submissions VALUES ('saved', 'unknown', 3, 'pending', '15a8548f7527383478');
INSERT INTO turnlog_summaries VALUES (22, 'trip', 't1', 5, 1, NULL);
INSERT INTO turnlog_system_messages VALUES ('saved', 3, 85);
INSERT INTO turnlog_tags VALUES ('chat', 'pinned', 'u1', 138, 1798610199107819);
INSERT INTO turnlog_thoughts VALUES ('scout', 'scout', 6, 'cfg:0', 1);
INSERT INTO turnlog_thoughts VALUES ('unstored', 'scout', 9, 'extra:0', 1);
INSERT INTO turnlog_turns VALUES ('scout', 't1', 'completed', 5, 5, NULL, 1, NULL, NULL, 0, NULL, NULL, 0, NULL, NULL, 0, 0, 1798610198790405, 1798610198794684);
INSERT INTO turnlog_turns VALUES ('trip', 't3', 'cancelled', 14, 14, NULL, NULL, NULL, NULL, 0, NULL, NULL, 0, NULL, NULL, 0, 0, 1798610198811410, 1798610198813163);
INSERT INTO turnlog_turns VALUES ('trip', 't1', 'failed', 3, 3, 'm1', 1, NULL, 't2', 0, 18, '{"tokens":12}', 0, NULL, NULL, 0, 1, 1798610198783119, 1798610198821985);
INSERT INTO turnlog_turns VALUES ('trip', 't2', 'completed', 20, 13, NULL, 2, 't1', NULL, 0, NULL, NULL, 0, NULL, NULL, 0, 0, 1798610198821985, 1798610198838850);
INSERT INTO turnlog_turns VALUES ('long', 'turn-57c6c75fd2a6f27b77dd', 'completed', 28, 28, NULL, 1, NULL, NULL, 1, NULL, NULL, 0, NULL, NULL, 0, 0, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-f8a52d688f32ce97392a', 'completed', 30, 30, NULL, 2, 'turn-57c6c75fd2a6f27b77dd', NULL, 1, NULL, NULL, 0, NULL, NULL, 0, 0, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-9bcb65155c96230ee255', 'completed', 32, 32, NULL, 3, 'turn-f8a52d688f32ce97392a', NULL, 1, NULL, NULL, 0, NULL, NULL, 0, 0, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-20d1e1d6c7bde042e1b5', 'completed', 34, 34, NULL, 4, 'turn-9bcb65155c96230ee255', NULL, 1, NULL, NULL, 0, NULL, NULL, 0, 0, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-71498a1bf6f1c9d7d63b', 'completed', 36, 36, NULL, 5, 'turn-20d1e1d6c7bde042e1b5', NULL, 1, NULL, NULL, 0, NULL, NULL, 0, 0, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-d550af86c27b2493f93e', 'completed', 38, 38, NULL, 6, 'turn-71498a1bf6f1c9d7d63b', NULL, 1, NULL, NULL, 0, NULL, NULL, 0, 0, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-188aa72a996f80b3cda6', 'completed', 40, 40, NULL, 7, 'turn-d550af86c27b2493f93e', NULL, 1, NULL, NULL, 0, NULL, NULL, 0, 0, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-facb4ec7b7635ecbe7a2', 'completed', 42, 42, NULL, 8, 'turn-188aa72a996f80b3cda6', NULL, 1, NULL, NULL, 0, NULL, NULL, 0, 0, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-5be3747eaedada774fca', 'completed', 44, 44, NULL, 9, 'turn-facb4ec7b7635ecbe7a2', NULL, 1, NULL, NULL, 0, NULL, NULL, 0, 0, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-e636ad1f61cc5ae8cd7c', 'completed', 46, 46, NULL, 10, 'turn-5be3747eaedada774fca', NULL, 1, NULL, NULL, 0, NULL, NULL, 0, 0, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-ee8bcb592d60dc4ff876', 'completed', 48, 48, NULL, 11, 'turn-e636ad1f61cc5ae8cd7c', NULL, 1, NULL, NULL, 0, NULL, NULL, 0, 0, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-8c62edbdeed9d3be639a', 'completed', 50, 50, NULL, 12, 'turn-ee8bcb592d60dc4ff876', NULL, 1, NULL, NULL, 0, NULL, NULL, 0, 0, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-a052ea9b21f39fc4a3c9', 'completed', 52, 52, NULL, 13, 'turn-8c62edbdeed9d3be639a', NULL, 1, NULL, NULL, 0, NULL, NULL, 0, 0, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-ad9b6e8c33e96a44cc59', 'completed', 54, 54, NULL, 14, 'turn-a052ea9b21f39fc4a3c9', NULL, 1, NULL, NULL, 0, NULL, NULL, 0, 0, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-fac9ab2a0edcd86f5d4b', 'completed', 56, 56, NULL, 15, 'turn-ad9b6e8c33e96a44cc59', NULL, 1, NULL, NULL, 0, NULL, NULL, 0, 0, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-d4336a5e67c42dd1609a', 'completed', 58, 58, NULL, 16, 'turn-fac9ab2a0edcd86f5d4b', NULL, 1, NULL, NULL, 0, NULL, NULL, 0, 0, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-12f4967dcb5032a97042', 'completed', 60, 60, NULL, 17, 'turn-d4336a5e67c42dd1609a', NULL, 1, NULL, NULL, 0, NULL, NULL, 0, 0, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('retry', 'turn-7400565346d41993a15e', 'waiting', 69, 69, 'message-03ddf071b9edf94c61e9', 2, 't1', NULL, 0, NULL, NULL, 0, NULL, NULL, 0, 1, 1798610198891540, NULL);
INSERT INTO turnlog_turns VALUES ('retry', 'queued', 'queued', 71, 71, NULL, NULL, NULL, NULL, 0, NULL, NULL, 0, NULL, NULL, 0, 0, 1798610198897831, NULL);
INSERT INTO turnlog_turns VALUES ('saved', 'turn-328a86d9e4ad111dd767', 'completed', 81, 81, NULL, 1, NULL, NULL, 1, NULL, NULL, 0, NULL, NULL, 0, 0, 1798610198924188, NULL);
INSERT INTO turnlog_turns VALUES ('saved', 'turn-432d7c9587865f0c55d4', 'completed', 86, 86, NULL, 1, NULL, NULL, 1, NULL, NULL, 0, NULL, NULL, 0, 0, 1798610198933474, NULL);
INSERT INTO turnlog_turns VALUES ('recovered-3a8fdc9b7daf9e48ad66', 'turn-8ba2525061da6763d399', 'completed', 90, 90, NULL, 1, NULL, NULL, 1, NULL, NULL, 0, NULL, NULL, 0, 0, 1798610198942086, NULL);
INSERT INTO turnlog_turns VALUES ('recovered-753e93af85cb8c2ecdd8', 'turn-ba280b993eb1bf5c97ce', 'completed', 94, 94, NULL, 1, NULL, NULL, 1, NULL, NULL, 0, NULL, NULL, 0, 0, 1798610198952713, NULL);
INSERT INTO turnlog_turns VALUES ('redacted', 't1', 'failed', 96, 96, NULL, 1, NULL, NULL, 0, NULL, NULL, 0, NULL, NULL, 0, 0, 1798610198959791, 1798610198965123);
INSERT INTO turnlog_turns VALUES ('redacted', 'turn-c8e9ddba8e5f75128f96', 'completed', 100, 100, NULL, 1, NULL, NULL, 1, NULL, NULL, 0, NULL, NULL, 0, 0, 1798610198970512, NULL);
INSERT INTO turnlog_turns VALUES ('chat', 't1', 'cancelled', 125, 125, NULL, 1, NULL, NULL, 0, NULL, NULL, 2, 131, NULL, 1, 0, 1798610199072821, 1798610199084864);
INSERT INTO turnlog_turns VALUES ('again', 'turn-696dea7cef9a6dc6db1c', 'completed', 138, 138, 'message-aa3068c83254b1013ea8', 1, NULL, NULL, 0, NULL, NULL, 0, NULL, NULL, 0, 0, 1798610199107819, 1798610199110660);
INSERT INTO turnlog_turns VALUES ('sent', 't', 'waiting', 151, 151, NULL, 1, NULL, NULL, 0, NULL, NULL, 0, NULL, NULL, 0, 2, 1798610199164477, NULL);
INSERT INTO turnlog_turns VALUES ('forgotten', 't1', 'completed', 162, 162, NULL, 1, NULL, NULL, 1, NULL, NULL, 0, NULL, NULL, 0, 0, 1798610199244410, NULL);
INSERT INTO turnlog_turns VALUES ('forgotten', 't2', 'completed', 164, 164, NULL, 2, 't1', NULL, 1, NULL, NULL, 0, NULL, NULL, 0, 0, 1798610199247346, NULL);
INSERT INTO turnlog_typed_times VALUES ('saved', 1798610198993400);
INSERT INTO turnlog_unfinished VALUES ('retry', 'stalled_queue', 'queued', 0, NULL, NULL, NULL, NULL, 71);
INSERT INTO turnlog_unfinished VALUES ('draft', 'draft_copy', 'draft', 0, '15a8548f7527383478', NULL, NULL, NULL, 78);
INSERT INTO turnlog_unfinished VALUES ('recovered-753e93af85cb8c2ecdd8', 'recovery_branch', 'recovered-753e93af85cb8c2ecdd8', 0, NULL, NULL, NULL, NULL, 93);
INSERT INTO turnlog_unfinished VALUES ('redacted', 'unknown_tool_call', 'pay', 0, NULL, 'turn-c8e9ddba8e5f75128f96', 1, NULL, 101);
INSERT INTO turnlog_unfinished VALUES ('saved', 'unknown_submission', 'unknown', 0, '15a8548f7527383478', NULL, NULL, NULL, 104);
INSERT INTO turnlog_unfinished VALUES ('sent', 'unknown_tool_call', 'c1', 0, NULL, 't', 3, NULL, 156);
INSERT INTO turnlog_unsent VALUES ('saved', 6, 1, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                          ', '[[3,"{\"text\":\"unsent\"}",4],[3,"{\"text\":\"unsent\"}",4],{"conflict-cbb317532782937ad1e4":[2,"{\"text\":\"in conflict\"}",4]},[2,4],["current-e9a15f676060e96bf139","current-d02a11eb3833252992bf"],["attempt-50f45972e0f399941b50=1:1:","attempt-3e85f1652567001db24e=1:3:","attempt-a44afabdb492e9b09b39=0:3:conflict-cbb317532782937ad1e4"],1]');
INSERT INTO turnlog_usage VALUES ('u1', 20817, 'tokens', '17');
INSERT INTO turnlog_usage VALUES ('u1', 20817, 'cost', '0.3');
INSERT INTO turnlog_usage_additions VALUES ('chat', 't1', 132, '{"tokens":5,"cost":0.1}');
INSERT INTO turnlog_usage_additions VALUES ('chat', 't1', 133, '{"cost":0.2}');
INSERT INTO turnlog_versions VALUES (69, 20, 'trip', 'retry', 'turn-7400565346d41993a15e', 'trip', 't2');
INSERT INTO turnlog_versions VALUES (138, 125, 'chat', 'again', 'turn-696dea7cef9a6dc6db1c', 'chat', 't1');
INSERT INTO turnlog_workspaces VALUES ('/', NULL, 0);
INSERT INTO turnlog_workspaces VALUES ('/merged', '/', 0);
INSERT INTO turnlog_workspaces VALUES ('/removed', NULL, 1);
ALTER TABLE ONLY turnlog_annotations
    ADD CONSTRAINT turnlog_annotations_pkey PRIMARY KEY (body, "position");
ALTER TABLE ONLY turnlog_assignments
    ADD CONSTRAINT turnlog_assignments_pkey PRIMARY KEY (session_id, turn_id);
ALTER TABLE ONLY turnlog_bodies
    ADD CONSTRAINT turnlog_bodies_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY turnlog_copies
    ADD CONSTRAINT turnlog_copies_pkey PRIMARY KEY (id);
ALTER TABLE ONLY turnlog_creations
    ADD CONSTRAINT turnlog_creations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY turnlog_deltas
    ADD CONSTRAINT turnlog_deltas_pkey PRIMARY KEY (session_id, turn_id, number);
ALTER TABLE ONLY turnlog_events
    ADD CONSTRAINT turnlog_events_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY turnlog_families
    ADD CONSTRAINT turnlog_families_pkey PRIMARY KEY (id);
ALTER TABLE ONLY turnlog_head
    ADD CONSTRAINT turnlog_head_pkey PRIMARY KEY (id);
ALTER TABLE ONLY turnlog_holds
    ADD CONSTRAINT turnlog_holds_pkey PRIMARY KEY (family_id);
ALTER TABLE ONLY turnlog_leases
    ADD CONSTRAINT turnlog_leases_pkey PRIMARY KEY (host);
ALTER TABLE ONLY turnlog_messages
    ADD CONSTRAINT turnlog_messages_pkey PRIMARY KEY (segment, place);
ALTER TABLE ONLY turnlog_receipts
    ADD CONSTRAINT turnlog_receipts_pkey PRIMARY KEY (subject, key);
ALTER TABLE ONLY turnlog_request_texts
    ADD CONSTRAINT turnlog_request_texts_pkey PRIMARY KEY (session_id, version);
ALTER TABLE ONLY turnlog_requests
    ADD CONSTRAINT turnlog_requests_pkey PRIMARY KEY (session_id, turn_id, "position");
ALTER TABLE ONLY turnlog_segments
    ADD CONSTRAINT turnlog_segments_pkey PRIMARY KEY (id);
ALTER TABLE ONLY turnlog_sessions
    ADD CONSTRAINT turnlog_sessions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY turnlog_snapshots
    ADD CONSTRAINT turnlog_snapshots_pkey PRIMARY KEY (stream);
ALTER TABLE ONLY turnlog_spans
    ADD CONSTRAINT turnlog_spans_pkey PRIMARY KEY (segment, turn_id);
ALTER TABLE ONLY turnlog_state
    ADD CONSTRAINT turnlog_state_pkey PRIMARY KEY (session_id, name);
ALTER TABLE ONLY turnlog_submissions
    ADD CONSTRAINT turnlog_submissions_pkey PRIMARY KEY (session_id, id);
ALTER TABLE ONLY turnlog_summaries
    ADD CONSTRAINT turnlog_summaries_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY turnlog_system_messages
    ADD CONSTRAINT turnlog_system_messages_pkey PRIMARY KEY (session_id, revision);
ALTER TABLE ONLY turnlog_tags
    ADD CONSTRAINT turnlog_tags_pkey PRIMARY KEY (family_id, tag);
ALTER TABLE ONLY turnlog_thoughts
    ADD CONSTRAINT turnlog_thoughts_pkey PRIMARY KEY (session_id, agent, body);
ALTER TABLE ONLY turnlog_turns
    ADD CONSTRAINT turnlog_turns_pkey PRIMARY KEY (session_id, id);
ALTER TABLE ONLY turnlog_typed_times
    ADD CONSTRAINT turnlog_typed_times_pkey PRIMARY KEY (session_id);
ALTER TABLE ONLY turnlog_unfinished
    ADD CONSTRAINT turnlog_unfinished_pkey PRIMARY KEY (session_id, kind, item_id, shadowed);
ALTER TABLE ONLY turnlog_unsent
    ADD CONSTRAINT turnlog_unsent_pkey PRIMARY KEY (session_id);
ALTER TABLE ONLY turnlog_usage_additions
    ADD CONSTRAINT turnlog_usage_additions_pkey PRIMARY KEY (session_id, turn_id, body);
ALTER TABLE ONLY turnlog_usage
    ADD CONSTRAINT turnlog_usage_pkey PRIMARY KEY (owner, day, name);
ALTER TABLE ONLY turnlog_versions
    ADD CONSTRAINT turnlog_versions_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY turnlog_workspaces
    ADD CONSTRAINT turnlog_workspaces_pkey PRIMARY KEY (directory);
CREATE INDEX turnlog_assignments_runner ON turnlog_assignments USING btree (runner);
CREATE INDEX turnlog_copies_source ON turnlog_copies USING btree (source_id);
CREATE INDEX turnlog_creations_owner ON turnlog_creations USING btree (owner) WHERE (owner IS NOT NULL);
CREATE UNIQUE INDEX turnlog_creations_session ON turnlog_creations USING btree (session_id);
CREATE INDEX turnlog_creations_unsettled ON turnlog_creations USING btree (unsettled) WHERE (unsettled IS NOT NULL);
CREATE INDEX turnlog_deltas_commit ON turnlog_deltas USING btree (commit);
CREATE UNIQUE INDEX turnlog_events_key ON turnlog_events USING btree (key) WHERE (key IS NOT NULL);
CREATE UNIQUE INDEX turnlog_events_stream ON turnlog_events USING btree (stream, version);
CREATE INDEX turnlog_families_activity ON turnlog_families USING btree (active_at, activity) WHERE (listing = 1);
CREATE INDEX turnlog_families_archived ON turnlog_families USING btree (archived, active_at, activity) WHERE (archived = 1);
CREATE INDEX turnlog_families_hidden ON turnlog_families USING btree (active_at, activity) WHERE (listing = 0);
CREATE INDEX turnlog_families_owner ON turnlog_families USING btree (owner, active_at, activity) WHERE ((owner IS NOT NULL) AND (listing = 1));
CREATE INDEX turnlog_families_workspace ON turnlog_families USING btree (workspace, active_at, activity) WHERE (workspace IS NOT NULL);
CREATE INDEX turnlog_holds_position ON turnlog_holds USING btree ("position");
CREATE INDEX turnlog_segments_session ON turnlog_segments USING btree (session_id, revision);
CREATE INDEX turnlog_sessions_family ON turnlog_sessions USING btree (family_id);
CREATE INDEX turnlog_sessions_owner ON turnlog_sessions USING btree (owner, id) WHERE (owner IS NOT NULL);
CREATE INDEX turnlog_sessions_parent ON turnlog_sessions USING btree (parent_id) WHERE (parent_id IS NOT NULL);
CREATE INDEX turnlog_sessions_workspace ON turnlog_sessions USING btree (workspace) WHERE (workspace IS NOT NULL);
CREATE INDEX turnlog_spans_start ON turnlog_spans USING btree (segment, start);
CREATE INDEX turnlog_submissions_pending ON turnlog_submissions USING btree (session_id) WHERE (status = 'pending'::text);
CREATE INDEX turnlog_summaries_turn ON turnlog_summaries USING btree (session_id, turn_id);
CREATE INDEX turnlog_tags_activity ON turnlog_tags USING btree (tag, active_at, activity);
CREATE INDEX turnlog_tags_owner ON turnlog_tags USING btree (owner, tag, active_at, activity) WHERE (owner IS NOT NULL);
CREATE INDEX turnlog_turns_message ON turnlog_turns USING btree (session_id, message_id) WHERE (message_id IS NOT NULL);
CREATE INDEX turnlog_turns_unstarted ON turnlog_turns USING btree (session_id) WHERE (number IS NULL);
CREATE INDEX turnlog_unsent_conflicts ON turnlog_unsent USING btree (session_id) WHERE (conflicts > 0);
CREATE INDEX turnlog_usage_day ON turnlog_usage USING btree (day);
CREATE INDEX turnlog_versions_original ON turnlog_versions USING btree (original, family_id);
