CREATE TABLE turnlog_annotations (
    body bigint NOT NULL,
    "position" bigint NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE turnlog_bodies (
    "position" bigint NOT NULL,
    salt bytea,
    json text COLLATE pg_catalog."C",
    erased_by bigint
);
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
    commits bigint DEFAULT '0'::bigint NOT NULL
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
INSERT INTO turnlog_bodies VALUES (1, '\x06ae692ae0369a0b27d385db0deeb3f6', '{"title":"Lisbon","metadata":{"z":null,"a":[1.0,-0.0,1208925819614629174706176],"text":"NUL \u0000, lone \uD800, 😀, ''quoted''"}}', NULL);
INSERT INTO turnlog_bodies VALUES (2, '\x618c6c13eb80cc316f59e490e92a63b9', '{"role":"system","content":"Be brief."}', NULL);
INSERT INTO turnlog_bodies VALUES (3, '\xfc8d61a25efe68f921fd4ff53d3b6229', '{"role":"user","content":"Plan a weekend"}', NULL);
INSERT INTO turnlog_bodies VALUES (4, '\x26cccd5738015ee446d2f22719ec3c03', '{"title":null,"metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (5, '\x06b28fb6f9f837ed8b31ad3aff182ab2', '{"role":"user","content":"Find a hotel"}', NULL);
INSERT INTO turnlog_bodies VALUES (6, '\xeb2f900116f81db485085b28445feb4c', '"Near the river"', NULL);
INSERT INTO turnlog_bodies VALUES (9, '\x5107611ba134a02ca52903b4c09a777e', '"NUL \u0000, lone \uD800, 😀, ''quoted''"', NULL);
INSERT INTO turnlog_bodies VALUES (10, '\x82bbcab8af9c42c6c84d59577de0cfc3', '{"role":"assistant","content":null,"tool_calls":[{"id":"c1","type":"function","function":{"name":"look_up","arguments":"{}"}},{"id":"c2","type":"function","function":{"name":"look_up","arguments":"{}"}}]}', NULL);
INSERT INTO turnlog_bodies VALUES (11, '\x5022d297612066af6c17e26971e5eec1', '{"role":"tool","tool_call_id":"c1","content":"done"}', NULL);
INSERT INTO turnlog_bodies VALUES (12, '\x5cf408a18ac36fc83fb301eca956aee7', '{"z":null,"a":[1.0,-0.0,1208925819614629174706176],"text":"NUL \u0000, lone \uD800, 😀, ''quoted''"}', NULL);
INSERT INTO turnlog_bodies VALUES (13, '\x737bbd16357c3242c57d0b800f1b516a', '{"role":"user","content":"And food?"}', NULL);
INSERT INTO turnlog_bodies VALUES (14, '\xef7990058054bfc994f6bf1612543ff9', '{"role":"user","content":"Never mind"}', NULL);
INSERT INTO turnlog_bodies VALUES (18, '\xd1f15fd0e0a099d1b50f5c81a0b20dd5', '{"tokens":12,"model":"small"}', NULL);
INSERT INTO turnlog_bodies VALUES (22, '\x3c2095715fd29012b77bf4e404bcf9f3', '{"role":"user","content":"A weekend was planned."}', NULL);
INSERT INTO turnlog_bodies VALUES (24, '\x39b292e79995830dee986843ccacd2c2', '{"title":"Lisbon in May","metadata":{"z":null,"a":[1.0,-0.0,1208925819614629174706176],"text":"NUL \u0000, lone \uD800, 😀, ''quoted''"}}', NULL);
INSERT INTO turnlog_bodies VALUES (27, '\x154ed77cf53bcbba8ebf5c7daa567e06', '{"title":null,"metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (28, '\xc609df9800a99e4f994c4637b888ecd4', '{"role":"user","content":"0?"}', NULL);
INSERT INTO turnlog_bodies VALUES (29, '\x01cac0bbdc94ae89bdd6ed2c90049ea8', '{"role":"assistant","content":"0."}', NULL);
INSERT INTO turnlog_bodies VALUES (30, '\xad3e7501b674363bff0a842813bf9c42', '{"role":"user","content":"1?"}', NULL);
INSERT INTO turnlog_bodies VALUES (31, '\x6b75278c0ea1a1051b183de0696f40d2', '{"role":"assistant","content":"1."}', NULL);
INSERT INTO turnlog_bodies VALUES (32, '\xed591d16c9e4c817079b00d27f76c91c', '{"role":"user","content":"2?"}', NULL);
INSERT INTO turnlog_bodies VALUES (33, '\x8ab836c7e3c362b1c8430786b8a58c35', '{"role":"assistant","content":"2."}', NULL);
INSERT INTO turnlog_bodies VALUES (34, '\xc4c7d4fae451d3097911024721f3ca76', '{"role":"user","content":"3?"}', NULL);
INSERT INTO turnlog_bodies VALUES (35, '\x0d5522419862a698f14586761bc85bdf', '{"role":"assistant","content":"3."}', NULL);
INSERT INTO turnlog_bodies VALUES (36, '\xf73ccef079aa36908f8624d7792d58b0', '{"role":"user","content":"4?"}', NULL);
INSERT INTO turnlog_bodies VALUES (37, '\x25d41dd5c27ff707bca506bc7d215ae5', '{"role":"assistant","content":"4."}', NULL);
INSERT INTO turnlog_bodies VALUES (38, '\x2f209e7e605790c0bb67a04999e68d47', '{"role":"user","content":"5?"}', NULL);
INSERT INTO turnlog_bodies VALUES (39, '\x62d63ede7731e9d8e4ee1864766f452e', '{"role":"assistant","content":"5."}', NULL);
INSERT INTO turnlog_bodies VALUES (40, '\x6db5b109cd8fc296211c050d8d72f0ab', '{"role":"user","content":"6?"}', NULL);
INSERT INTO turnlog_bodies VALUES (41, '\x0a95b35787293c57108b517fdea4cd52', '{"role":"assistant","content":"6."}', NULL);
INSERT INTO turnlog_bodies VALUES (42, '\x66fabc7431e40b43f05350c335997eab', '{"role":"user","content":"7?"}', NULL);
INSERT INTO turnlog_bodies VALUES (43, '\xcba685291cbb42594eab40a403771b17', '{"role":"assistant","content":"7."}', NULL);
INSERT INTO turnlog_bodies VALUES (44, '\xe32b9c35bde59343433fefeb0eca9bc2', '{"role":"user","content":"8?"}', NULL);
INSERT INTO turnlog_bodies VALUES (45, '\xc730ed098c294d65c4dada7ec1abbe33', '{"role":"assistant","content":"8."}', NULL);
INSERT INTO turnlog_bodies VALUES (46, '\x6141d2ca3806863aab10073c74967758', '{"role":"user","content":"9?"}', NULL);
INSERT INTO turnlog_bodies VALUES (47, '\x0890444bcdc8d21f83f8f252e827f365', '{"role":"assistant","content":"9."}', NULL);
INSERT INTO turnlog_bodies VALUES (48, '\x62476f26a3cd2957ff44b122eb8738d7', '{"role":"user","content":"10?"}', NULL);
INSERT INTO turnlog_bodies VALUES (49, '\x5e2f792a98ba6c70ff1af3e6897b97fb', '{"role":"assistant","content":"10."}', NULL);
INSERT INTO turnlog_bodies VALUES (50, '\xc99b744214691b5e47c97c4235db60e7', '{"role":"user","content":"11?"}', NULL);
INSERT INTO turnlog_bodies VALUES (51, '\xf04ee9414efdf605c04e57c52155c80b', '{"role":"assistant","content":"11."}', NULL);
INSERT INTO turnlog_bodies VALUES (52, '\xf40a4fc2016ceff8e32b045cd0cf4995', '{"role":"user","content":"12?"}', NULL);
INSERT INTO turnlog_bodies VALUES (53, '\x9fd8e4ecb2513efb59fbc60d62c3a7fa', '{"role":"assistant","content":"12."}', NULL);
INSERT INTO turnlog_bodies VALUES (54, '\x569abb27b49a2106aa057e89b51a3c77', '{"role":"user","content":"13?"}', NULL);
INSERT INTO turnlog_bodies VALUES (55, '\x810528b61f676fd294ce620199842639', '{"role":"assistant","content":"13."}', NULL);
INSERT INTO turnlog_bodies VALUES (56, '\x253e38aaba125296c6bbf17768502903', '{"role":"user","content":"14?"}', NULL);
INSERT INTO turnlog_bodies VALUES (57, '\xf5470802dc6304ef40b4971310688d5a', '{"role":"assistant","content":"14."}', NULL);
INSERT INTO turnlog_bodies VALUES (58, '\xeaeb1d66d3d715bfda80d3a159714cb9', '{"role":"user","content":"15?"}', NULL);
INSERT INTO turnlog_bodies VALUES (59, '\xb7596e586613257f27730d24e082f7aa', '{"role":"assistant","content":"15."}', NULL);
INSERT INTO turnlog_bodies VALUES (60, '\x8d5284380b370940a0e2df6faecbdb69', '{"role":"user","content":"16?"}', NULL);
INSERT INTO turnlog_bodies VALUES (61, '\xba5c1fb47a734dbcaf659623137554ca', '{"role":"assistant","content":"16."}', NULL);
INSERT INTO turnlog_bodies VALUES (68, '\x1fb4c379a5da00ac743d7928610f5eee', '{"digest":"61a0f47a2711d4432374eb60ee12387e41dd633d933bd3a10ed52366ff719b54"}', NULL);
INSERT INTO turnlog_bodies VALUES (69, '\xbeb3d3952af76db50adb20a2a049aa71', '{"role":"user","content":"And wine?"}', NULL);
INSERT INTO turnlog_bodies VALUES (71, '\xcc64dfa91dc770a077f6f77bf48ade17', '{"role":"user","content":"Later"}', NULL);
INSERT INTO turnlog_bodies VALUES (74, '\xf9966bff400e57286f9c2d846c656f81', '{"digest":"b116a6f37bde96d9d35e0a4d2d3b6da68bf731ae11f11d04b2d66d1dd1a1dd63"}', NULL);
INSERT INTO turnlog_bodies VALUES (78, '\x921f0555002e1de0550f0ff3b3d5a7f0', '{"digest":"1b92e83b4dbfa31f76478d307c2903d8a574e67d636792e0b0cff449ba19538e"}', NULL);
INSERT INTO turnlog_bodies VALUES (79, '\x21a824dbb558f0b34b5c7336916ad213', '{"title":null,"metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (80, '\x0119a374ebae954f522d943e3491e957', '{"role":"system","content":"Old"}', NULL);
INSERT INTO turnlog_bodies VALUES (81, '\x464843cd12d38bde71c9db0064dfebd5', '{"role":"user","content":"a"}', NULL);
INSERT INTO turnlog_bodies VALUES (82, '\x385dca96bfac448db91207280cea224e', '{"role":"assistant","content":"b"}', NULL);
INSERT INTO turnlog_bodies VALUES (83, '\x9c5f691eeb3a887762775c76c5725162', '"68023bf167fa9492a41d97a78275eddfcd4bd1b5b9d1ad18b08bd039efe427d1"', NULL);
INSERT INTO turnlog_bodies VALUES (85, '\x2a660a14d2490fca8664167ebff08d87', '{"role":"system","content":"New"}', NULL);
INSERT INTO turnlog_bodies VALUES (86, '\xea08e050df7e7623b5b99932d2c9298d', '{"role":"user","content":"c"}', NULL);
INSERT INTO turnlog_bodies VALUES (89, '\x7048151cea7e6dadaafd05791cd98215', '{"digest":"ce00a793cca3e7af20d4e0dde244e40cb025942d838e10c158cdb257881f6ba1"}', NULL);
INSERT INTO turnlog_bodies VALUES (90, '\x7ae7338d23d478fdc7e55244ee95d801', '{"role":"user","content":"kept"}', NULL);
INSERT INTO turnlog_bodies VALUES (93, '\xded6bc1028bc1ad7e96ad7e2e30bf8ed', '{"digest":"e017321dd4ec2b5e24c9f9dd84ba513f3fb9bc73e85077b46b7fad0bd38e9de0"}', NULL);
INSERT INTO turnlog_bodies VALUES (94, '\x73fd5c6161b46cba2a2969a1cb4f570b', '{"role":"user","content":"undecided"}', NULL);
INSERT INTO turnlog_bodies VALUES (95, '\x304f23066ba49b903382c1c6f47ea096', '{"title":null,"metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (96, '\xcde23317966c558bbd9ce288f46d3cc9', '{"role":"user","content":"Pay with 4111"}', NULL);
INSERT INTO turnlog_bodies VALUES (97, '\x97004c9fff3315a6115a0a5996f4ef6a', '{"role":"assistant","content":null,"tool_calls":[{"id":"pay","type":"function","function":{"name":"look_up","arguments":"{}"}}]}', NULL);
INSERT INTO turnlog_bodies VALUES (100, '\x6f5f8d7b80dfa8c7848af26d2e288e52', '{"role":"user","content":"Pay"}', NULL);
INSERT INTO turnlog_bodies VALUES (110, '\x2555691fa113ba31d469003fc82fc82f', '{"title":"New","settings":{"model":"small"}}', NULL);
INSERT INTO turnlog_bodies VALUES (111, '\xc6391987f1a4d71edc5682dec46420fc', '{"title":"New","metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (115, '\x04fce64650be689d16b1cfbcb266d533', '{"title":null,"settings":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (116, '\x9102d44e24c21516635b69aa6b3f6cc5', '{"title":null,"metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (119, '\xc5e384683a91582d84e81d72d97c5287', '{"title":null,"settings":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (121, '\x02bf7b0b489b179f5f5a91945b6d01e2', '{"title":null,"settings":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (124, '\x54d8fbcbd271706215b88262be2fc414', '{"title":"Porto","metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (127, '\x17b4395370354312a5669d5b171a6a34', '{"role":"system","content":"Today"}', NULL);
INSERT INTO turnlog_bodies VALUES (128, '\x5ee88306ce0cc8c5788be78e45c72c5e', '{"n":1}', NULL);
INSERT INTO turnlog_bodies VALUES (125, NULL, NULL, 147);
INSERT INTO turnlog_bodies VALUES (130, '\x98ab53a090f6139a18cd1a902d9e4953', '{"role":"assistant","content":"Half a"}', NULL);
INSERT INTO turnlog_bodies VALUES (131, '\x1d197a618db43040d5b524c53c76ca81', '"Enough"', NULL);
INSERT INTO turnlog_bodies VALUES (132, '\xaf2a89bdb5308e5821f969d02629797a', '{"tokens":5,"cost":0.1}', NULL);
INSERT INTO turnlog_bodies VALUES (133, '\x45041d112ce1c2c9b6fb00d49840c405', '{"cost":0.2}', NULL);
INSERT INTO turnlog_bodies VALUES (134, '\xfff683f5a9f666ddc8dda31e01e8d74b', '{"thumbs":"down"}', NULL);
INSERT INTO turnlog_bodies VALUES (142, '\xe858ef31ead2bfffd6fe6dddc359777d', '1', NULL);
INSERT INTO turnlog_bodies VALUES (143, '\x4e4ff9c461da164eb3904cd8972f22a7', '{"z":null,"a":[1.0,-0.0,1208925819614629174706176],"text":"NUL \u0000, lone \uD800, 😀, ''quoted''"}', NULL);
INSERT INTO turnlog_bodies VALUES (147, '\xa2682f830a93dae57be8e61850fd4df6', '{"role":"user","content":"My PIN is gone"}', NULL);
INSERT INTO turnlog_bodies VALUES (138, NULL, NULL, 147);
INSERT INTO turnlog_bodies VALUES (126, NULL, NULL, 148);
INSERT INTO turnlog_bodies VALUES (137, NULL, NULL, 148);
INSERT INTO turnlog_bodies VALUES (151, '\xa7972b70d22475a38e4841c4e9637367', '{"role":"user","content":"shared"}', NULL);
INSERT INTO turnlog_bodies VALUES (152, '\xe2321e5aefa74967de3eb3f0f4808583', '{"role":"assistant","content":"kept"}', NULL);
INSERT INTO turnlog_bodies VALUES (150, NULL, NULL, 158);
INSERT INTO turnlog_bodies VALUES (153, NULL, NULL, 158);
INSERT INTO turnlog_copies VALUES ('branch', 'branch', 'trip', 't1', 1, 63);
INSERT INTO turnlog_copies VALUES ('retry', 'retry', 'trip', 't2', 2, 68);
INSERT INTO turnlog_copies VALUES ('abandoned', 'retry', 'trip', 't1', 3, 74);
INSERT INTO turnlog_copies VALUES ('draft', 'retry', 'trip', 't2', 4, 78);
INSERT INTO turnlog_copies VALUES ('recovered-3a8fdc9b7daf9e48ad66', 'recovery', 'saved', NULL, 1, 89);
INSERT INTO turnlog_copies VALUES ('recovered-753e93af85cb8c2ecdd8', 'recovery', 'saved', NULL, 1, 93);
INSERT INTO turnlog_copies VALUES ('again', 'retry', 'chat', 't1', 2, 137);
INSERT INTO turnlog_copies VALUES ('survivor', 'branch', 'forgotten', 't1', 1, 155);
INSERT INTO turnlog_creations VALUES ('ready', 'session-02df7bc0d2e2061c04de', 'topic-ddc89f70c38df22b7b77', '/merged', 'ready', 110, NULL, NULL, NULL, NULL, NULL);
INSERT INTO turnlog_creations VALUES ('unfinished', 'session-b42f256d4c59dc7195d6', 'topic-9eba20681b3d117f5f82', '/', 'starting', 115, NULL, NULL, NULL, NULL, 118);
INSERT INTO turnlog_creations VALUES ('failed', 'session-82202b01f25484b4eee5', 'topic-026597f99f76b39b3262', '/removed', 'failed', 119, NULL, 'workspace_removed', 120, NULL, 120);
INSERT INTO turnlog_creations VALUES ('dismissed', 'session-bfae5d5745d83f666d4a', 'topic-5b4b325c850f8513b895', '/removed', 'failed', 121, NULL, 'workspace_removed', 122, NULL, NULL);
INSERT INTO turnlog_deltas VALUES ('chat', 't1', 1, 130, 67, 6, '8f994b0a0', 0, '""');
INSERT INTO turnlog_events VALUES (1, 'session:trip', 1, 'SessionCreated/1', '{"root_id":"trip","family_id":"trip","origin":"run","owner":"u1"}', 1798222516123300, NULL, '1e95ffa59edbfedf5d', 3, NULL, NULL, '\xaf146fe626137af1c1fe8c28263a1211e1801d90308ea8a871be350fcf65a92a', '\x0cea3cba01aeada4999d4e86d39e240970c0e0653b3bdb12a341c4e3f740dcfb');
INSERT INTO turnlog_events VALUES (2, 'session:trip', 2, 'MessageAppended/1', '{"index":0,"revision":1,"role":"system"}', 1798222516147195, NULL, '1e95ffa59edbfedf5d', 5, NULL, '["trip","first"]', '\xd40d166a7fa5390540916d49b18da77b4cdfab03d7ada09ad16c045cd75b2b51', '\x36b925da2f540bb54f1608330ff93f65b2ab77f39a14704e80ff1eee93fe27ec');
INSERT INTO turnlog_events VALUES (3, 'session:trip', 3, 'RootTurnAdmitted/1', '{"index":1,"revision":2,"role":"user","turn_id":"t1","number":1,"host":"1e95ffa59edbfedf5d","message_id":"m1"}', 1798222516155983, NULL, '1e95ffa59edbfedf5d', 6, 'u1', NULL, '\x622b290cc7d994d2757ec07130d498bf1beb0ac329a2cb2ec35ae0e7eb267af3', '\xd120e0e98c368da28b19f1e0a07755fbdd9ff66baf22ca32dfe168d3fa246ba8');
INSERT INTO turnlog_events VALUES (4, 'session:scout', 1, 'SessionCreated/1', '{"root_id":"trip","family_id":"trip","origin":"run","owner":"u1","parent_id":"trip","parent_turn_id":"t1","agent":"scout"}', 1798222516165541, NULL, '1e95ffa59edbfedf5d', 7, NULL, NULL, '\x6f19a75472f75f33990c792732f87e92f309cbd798a004837c7a99606f7aecd7', '\x85db06fe36c052fe63dc2deb2a1547e123fc28ca6af00d18c8033951b8eb7139');
INSERT INTO turnlog_events VALUES (5, 'session:scout', 2, 'ChildTurnAdmitted/1', '{"index":0,"revision":1,"role":"user","turn_id":"t1","number":1,"host":"1e95ffa59edbfedf5d"}', 1798222516169208, NULL, '1e95ffa59edbfedf5d', 8, NULL, NULL, '\xba97e5f42db47abc1c54c0dd6e9bc136fad4a70e2896c5949a44a4421fda387f', '\x6a678178cbb6805f345ef8471c352fa157467424b1dc77fdaf43d41078bf006d');
INSERT INTO turnlog_events VALUES (6, 'root:trip', 1, 'ThoughtAppended/1', '{"session_id":"scout","agent":"scout","toolset":"cfg:0","number":1}', 1798222516173047, NULL, '1e95ffa59edbfedf5d', 9, NULL, NULL, '\x9d7765cf5a2ea5c234c8d1fd35a895121dd3018a24b7de083989fbc1ff6b31b2', '\xe717ea8de15c488a1c1dd42f5fc9c518ddeb3b2272be403a334313c3fa1d3954');
INSERT INTO turnlog_events VALUES (7, 'session:scout', 3, 'TurnEnded/1', '{"turn_id":"t1","status":"completed"}', 1798222516176533, NULL, '1e95ffa59edbfedf5d', 10, NULL, NULL, NULL, '\x781ec8a1486a80c5aba411162eb95d8a0432c2df1aed584a5b0ac4891c539d1b');
INSERT INTO turnlog_events VALUES (8, 'session:unstored', 1, 'SessionBound/1', '{"root_id":"trip","family_id":"trip"}', 1798222516196666, NULL, '1e95ffa59edbfedf5d', 12, NULL, NULL, NULL, '\x2539e4b9785aa9fbd0a96804cadea94c342bcd515dba5a078a448afcb291ff44');
INSERT INTO turnlog_events VALUES (9, 'root:trip', 2, 'ThoughtAppended/1', '{"session_id":"unstored","agent":"scout","toolset":"extra:0","number":1}', 1798222516196666, NULL, '1e95ffa59edbfedf5d', 12, NULL, NULL, '\x8961f5f6fe27c1c1864f307b9f754283c74c5ef2a6c81033c7f3c387fc1dec5e', '\x10003dd28034cca9571c917d41e64dbd39ad637fa9801af2806a6a853bc601e4');
INSERT INTO turnlog_events VALUES (10, 'session:trip', 4, 'MessageAppended/1', '{"index":2,"revision":3,"role":"assistant","turn_id":"t1","calls":["c1","c2"]}', 1798222516201585, NULL, '1e95ffa59edbfedf5d', 13, NULL, NULL, '\x4bd44ca26959043f89cf415ae30b8d81748ac662214b5335e2f9bc7e4f75a413', '\xa5fe0698c391b20ebf3026727386e45bb6af0c13adce925316512930a344f55a');
INSERT INTO turnlog_events VALUES (11, 'session:trip', 5, 'MessageAppended/1', '{"index":3,"revision":3,"role":"tool","turn_id":"t1","answers":["c1"]}', 1798222516201585, NULL, '1e95ffa59edbfedf5d', 13, NULL, NULL, '\xf500704ef19cb064351e5cb7de219c8bd5f5917e98a2f5f0c37cb50dc76ecd33', '\x8e7fb6cb0041078d76f1535b93e1d6c082c454444f460036c0256c42ea4aecbc');
INSERT INTO turnlog_events VALUES (12, 'session:trip', 6, 'MessageAppended/1', '{"index":4,"revision":3,"role":"other","turn_id":"t1"}', 1798222516201585, NULL, '1e95ffa59edbfedf5d', 13, NULL, NULL, '\xc7af0db9dea8794d49400ca565c073969ed4d5daa2a951a5c1b057058eb9dfe5', '\x159827b6c35b2af5e98ed0cdf50f4b9dd8b966bb8d727ce5070f1dc3353111de');
INSERT INTO turnlog_events VALUES (13, 'session:trip', 7, 'TurnQueued/1', '{"turn_id":"t2"}', 1798222516206126, NULL, '1e95ffa59edbfedf5d', 14, NULL, NULL, '\x6c9331b911894fb2789a7bb540690f04cee66a2be1f0ae85e3dba6deb27908dd', '\x7e5af9aeaf7d9eea996279b776e02ec34b64dfe4426b9ef67eead8590b1426cc');
INSERT INTO turnlog_events VALUES (14, 'session:trip', 8, 'TurnQueued/1', '{"turn_id":"t3"}', 1798222516209592, NULL, '1e95ffa59edbfedf5d', 15, NULL, NULL, '\x92701bf5b9fbbc0ee2bacccf64ec0984a1b83a188108b45e1d4eda88ebe159e5', '\x89c02669c8f5ab95c7ab9982a20dc9324175ae94f25a5458da814742a9947cc6');
INSERT INTO turnlog_events VALUES (15, 'session:trip', 9, 'TurnRetracted/1', '{"turn_id":"t3"}', 1798222516212541, NULL, '1e95ffa59edbfedf5d', 16, NULL, NULL, NULL, '\x76fd1bd9bc648b94c8a8661ac6fa05e87c8518854cce654ae15f03ae414499e0');
INSERT INTO turnlog_events VALUES (16, 'session:trip', 10, 'TurnPaused/1', '{"turn_id":"t1"}', 1798222516215072, NULL, '1e95ffa59edbfedf5d', 17, NULL, NULL, NULL, '\x6c672b57430244bc8237d574d6ee5b10c1397d9da1594a7e805b6fec437a4a6a');
INSERT INTO turnlog_events VALUES (17, 'session:trip', 11, 'TurnResumed/1', '{"turn_id":"t1","host":"1e95ffa59edbfedf5d"}', 1798222516217541, NULL, '1e95ffa59edbfedf5d', 18, NULL, NULL, NULL, '\x85c355e808355fd1e0d0064b92788201fbe14da013c9a02f3f4c24a9025d3962');
INSERT INTO turnlog_events VALUES (18, 'session:trip', 12, 'UsageRecorded/1', '{"turn_id":"t1","totals":{"tokens":12}}', 1798222516225266, NULL, '1e95ffa59edbfedf5d', 20, NULL, NULL, '\x686ec45c435ae7802968612ad74c6cf8302bdf5c59c0c7d0275783e83ddd860b', '\xe7b4c0ba900f05c83aae11d0741da150b31bdf3d22ac6c466ea01e258b04489e');
INSERT INTO turnlog_events VALUES (19, 'session:trip', 13, 'TurnEnded/1', '{"turn_id":"t1","status":"failed","next_turn_id":"t2"}', 1798222516225266, NULL, '1e95ffa59edbfedf5d', 20, NULL, NULL, NULL, '\x7b5f967a63c22b18d65b0b0bfb18d2c885dc896054217574e3eff97defa73d5f');
INSERT INTO turnlog_events VALUES (20, 'session:trip', 14, 'RootTurnAdmitted/1', '{"index":5,"revision":4,"role":"user","turn_id":"t2","shared":13,"number":2,"previous_id":"t1","host":"1e95ffa59edbfedf5d","dequeued":true}', 1798222516225266, NULL, '1e95ffa59edbfedf5d', 20, NULL, NULL, NULL, '\xf863e542f617721ef086798158c65c711981ed82510f3b099fee1c49f16096cd');
INSERT INTO turnlog_events VALUES (21, 'session:trip', 15, 'CallDismissed/1', '{"call_id":"c2"}', 1798222516230771, NULL, '1e95ffa59edbfedf5d', 21, NULL, NULL, NULL, '\x32563d3600b40ca34467fd55366564c26b9b3ca6cfeb9f0accd721caeced2898');
INSERT INTO turnlog_events VALUES (22, 'session:trip', 16, 'TranscriptCompacted/1', '{"turn_id":"t1","covers":5,"in_turn":true}', 1798222516244219, NULL, '1e95ffa59edbfedf5d', 23, NULL, NULL, '\x4e6c98a5c83d12b20dd753fe14a48dc2b4d9f7f4968b6f4f6c97028ffdb2ac15', '\xe3a07a1a0850f17ded5a973c73eef14f20486a984a7a558cfad9160b24938abc');
INSERT INTO turnlog_events VALUES (23, 'session:trip', 17, 'TurnEnded/1', '{"turn_id":"t2","status":"completed"}', 1798222516248342, NULL, '1e95ffa59edbfedf5d', 24, NULL, NULL, NULL, '\xa90fb3569476ffbd29029eefbdb197c20442d7342ea9feea16f84f2e20056039');
INSERT INTO turnlog_events VALUES (24, 'session:trip', 18, 'SessionUpdated/1', '{}', 1798222516258134, NULL, '1e95ffa59edbfedf5d', 26, NULL, NULL, '\xe8bcf307930307ba4a452700b259eaaed8d95d8a003560b19ea7d2fdab6b2154', '\x99740fb769e8aee37796e897335769663a06e027f48e185582f30df3f21c55e6');
INSERT INTO turnlog_events VALUES (25, 'root:trip', 3, 'FamilyArchived/1', '{}', 1798222516261509, NULL, '1e95ffa59edbfedf5d', 27, NULL, NULL, NULL, '\x2e3701790ee25a1d979a2e3ff89b2a2aa0f3d50cc63fb9b5fd1e37c6f74ae060');
INSERT INTO turnlog_events VALUES (26, 'root:trip', 4, 'FamilyRestored/1', '{}', 1798222516263816, NULL, '1e95ffa59edbfedf5d', 28, NULL, NULL, NULL, '\xaa21d6baac460dd7b35c246ca9da99940afc4252ed45ef477b54196dc2904161');
INSERT INTO turnlog_events VALUES (27, 'session:long', 1, 'SessionCreated/1', '{"root_id":"long","family_id":"long","origin":"import"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 29, NULL, NULL, '\xade15114a38deb7f60e2b40aeba7e0869c175f8301f6ef0537be7fdfdbc2278f', '\x7f9d2b198c0bfbda8fd9a11cd8ff3044cf3d3b5238ec69ea542d6e1d65dc5360');
INSERT INTO turnlog_events VALUES (28, 'session:long', 2, 'TurnInferred/1', '{"index":0,"revision":1,"role":"user","turn_id":"turn-57c6c75fd2a6f27b77dd","number":1}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\x917d9252a86891bf61f19d53944b997cdfd7742467a19e0b275a99929db5c160', '\x737082c2fb0e565cc17cd67d3f80a1577f4a963dfd828493fe64bdf2e95a39c9');
INSERT INTO turnlog_events VALUES (29, 'session:long', 3, 'MessageAppended/1', '{"index":1,"revision":1,"role":"assistant","turn_id":"turn-57c6c75fd2a6f27b77dd"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\x0369349ecd136b9f536981092fa47de25f1b8ccb206fd617e57f26c52ac05472', '\x38431f09d986c9ca71ce4545982bc1378716963ce3bff1ce475a992090c11c7b');
INSERT INTO turnlog_events VALUES (30, 'session:long', 4, 'TurnInferred/1', '{"index":2,"revision":1,"role":"user","turn_id":"turn-f8a52d688f32ce97392a","number":2,"previous_id":"turn-57c6c75fd2a6f27b77dd"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\x38964bdd93c54d0d745a7bb744c3a9360a843f24fea74a06905aa84f3e0475f5', '\xb3f54e8b9ce4df7d4c6ca511ca77aea0a6bd8b6165abcd3388fde614846ce23c');
INSERT INTO turnlog_events VALUES (31, 'session:long', 5, 'MessageAppended/1', '{"index":3,"revision":1,"role":"assistant","turn_id":"turn-f8a52d688f32ce97392a"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\x099a9f89bed2241c062bd78cce64cc9e5ee2a57b994aa016707e4d66dc1aedf0', '\x9e5a58447474c5a9a25642b90d1965b5cb14494255baef7aaeb53b2d5254205e');
INSERT INTO turnlog_events VALUES (32, 'session:long', 6, 'TurnInferred/1', '{"index":4,"revision":1,"role":"user","turn_id":"turn-9bcb65155c96230ee255","number":3,"previous_id":"turn-f8a52d688f32ce97392a"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\x4342d55dfa7d85691f5c4a54a2d1ebb11e8bd4891fcdf5c78c3cc3b63ace724b', '\x484a5b2096ad9fef4fd1190cc610eaf9d962b9cec26059b92d2d0b8b2c93bebd');
INSERT INTO turnlog_events VALUES (33, 'session:long', 7, 'MessageAppended/1', '{"index":5,"revision":1,"role":"assistant","turn_id":"turn-9bcb65155c96230ee255"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\x38e701a1bef7c6f6a6b40ad0ca8898fa6b7f417151c4212e05d608f65cc6964f', '\x1d5f09d9cfa08bdfbb71e61585cafbd6304dc4e61c07f8c360b8a7692243cbbd');
INSERT INTO turnlog_events VALUES (34, 'session:long', 8, 'TurnInferred/1', '{"index":6,"revision":1,"role":"user","turn_id":"turn-20d1e1d6c7bde042e1b5","number":4,"previous_id":"turn-9bcb65155c96230ee255"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\x2f9ce7b942d9f3e297047d7e1a7aa38cc2445c9788e982b81fb1b8df65f8b4db', '\xc751856b8dbc589c0fbc3ca48ecf6a6aee6fbaa281fc3a40ac25ed3372f19ce8');
INSERT INTO turnlog_events VALUES (35, 'session:long', 9, 'MessageAppended/1', '{"index":7,"revision":1,"role":"assistant","turn_id":"turn-20d1e1d6c7bde042e1b5"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\x01edee7f5a7765709ba307fa732b9c4109860f273736857472d628cc36d108f5', '\x097b8239ef6e5cb65431ebe52a801db83f62916cfbca4e14877baeade8ab5d57');
INSERT INTO turnlog_events VALUES (36, 'session:long', 10, 'TurnInferred/1', '{"index":8,"revision":1,"role":"user","turn_id":"turn-71498a1bf6f1c9d7d63b","number":5,"previous_id":"turn-20d1e1d6c7bde042e1b5"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\x8f1ba732195c13428e7a0e2bd3d78269bed7a2e9d1bd7addadc6203530050ae3', '\x37b5a07b9eb86410d518323e82b2829f022294638735a0146772d76488e91c7e');
INSERT INTO turnlog_events VALUES (37, 'session:long', 11, 'MessageAppended/1', '{"index":9,"revision":1,"role":"assistant","turn_id":"turn-71498a1bf6f1c9d7d63b"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\x8dadbcd67260eb49aa60917034355c2709453293c04893ce717186ffbb663936', '\x6c1be55909c75db5ad3a9e313de1f9b92e9dc33d86a9d63acb585b5fa44899da');
INSERT INTO turnlog_events VALUES (38, 'session:long', 12, 'TurnInferred/1', '{"index":10,"revision":1,"role":"user","turn_id":"turn-d550af86c27b2493f93e","number":6,"previous_id":"turn-71498a1bf6f1c9d7d63b"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\x96da6e8c810010724aee35e3df2b46ad42436de67aba743c6f4cb919103f89a7', '\x43b740fe4e3dc5ad0f45e18fe4a145bd21df9b396fe536a55b805693d0abc8f9');
INSERT INTO turnlog_events VALUES (39, 'session:long', 13, 'MessageAppended/1', '{"index":11,"revision":1,"role":"assistant","turn_id":"turn-d550af86c27b2493f93e"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\xcbab3e164cc054ff8d05c2eb6839916499642d9b1e1fd60fdac34db86e2910ae', '\x78df5eb2680c2311525c4c9d2453c5f6237e99000a9cb8f78b7d2821569d75e5');
INSERT INTO turnlog_events VALUES (40, 'session:long', 14, 'TurnInferred/1', '{"index":12,"revision":1,"role":"user","turn_id":"turn-188aa72a996f80b3cda6","number":7,"previous_id":"turn-d550af86c27b2493f93e"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\x38d4c63a3b49d1b094ba0db22065f0f3d7d3a37abc4a06c4fb4b195e346fe878', '\x0a67671858e2a7465f5cfdc627823fb0bec4858cc2813f8f632e7809561e5305');
INSERT INTO turnlog_events VALUES (41, 'session:long', 15, 'MessageAppended/1', '{"index":13,"revision":1,"role":"assistant","turn_id":"turn-188aa72a996f80b3cda6"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\xfc3dcffb373b82ec2e9c725235de4e5e2b8ab78776defb902e97474dee386d7e', '\xa56085e28c4b737c77674fa2ff1b3cf79c3339fc665083cb7d639cfe0d390964');
INSERT INTO turnlog_events VALUES (42, 'session:long', 16, 'TurnInferred/1', '{"index":14,"revision":1,"role":"user","turn_id":"turn-facb4ec7b7635ecbe7a2","number":8,"previous_id":"turn-188aa72a996f80b3cda6"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\xc6384b369933a8ff883cb38139b3bf16c8d538eb593ec18e8bb437e3e4307ba5', '\x9172571cac738230674ace96698a73be018545263bab587f8f2a67a9bf6de429');
INSERT INTO turnlog_events VALUES (43, 'session:long', 17, 'MessageAppended/1', '{"index":15,"revision":1,"role":"assistant","turn_id":"turn-facb4ec7b7635ecbe7a2"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\x950500b40884a1f0b3914d212ecae8dcec9684a17ccaef330b7fc173a0616c31', '\x923f1e07982f74a257778fc228acb2105b3ae1a8fc2ccd86cc605f6048fc9aa3');
INSERT INTO turnlog_events VALUES (44, 'session:long', 18, 'TurnInferred/1', '{"index":16,"revision":1,"role":"user","turn_id":"turn-5be3747eaedada774fca","number":9,"previous_id":"turn-facb4ec7b7635ecbe7a2"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\x2f5e242ebecc2c9d66b479f0e3d90cb2efb3c32037aef9d557a7dd1786390cbe', '\xaab0046c5140f956dd3bfda09ad5963b504f254bc4d6500ca8cbbfdf8a44920e');
INSERT INTO turnlog_events VALUES (45, 'session:long', 19, 'MessageAppended/1', '{"index":17,"revision":1,"role":"assistant","turn_id":"turn-5be3747eaedada774fca"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\xf1ee7d24998a55103ca0d9aa5590e7ea6d5a126a650fd68daef8e7b2ab7d99f2', '\x9215906dc51a6de025c9a80d8310a202ff0999a530837100e60498fb21bab1eb');
INSERT INTO turnlog_events VALUES (46, 'session:long', 20, 'TurnInferred/1', '{"index":18,"revision":1,"role":"user","turn_id":"turn-e636ad1f61cc5ae8cd7c","number":10,"previous_id":"turn-5be3747eaedada774fca"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\x3d1c0827ba0959e1814060b10ddbe5ba752d3f3cf523de7e8fb630e1cb14729f', '\x6d3f10fdeaa2b90fda57c6eaf740dc09c8a01ba051dc0f242a23c1f23717a0b9');
INSERT INTO turnlog_events VALUES (47, 'session:long', 21, 'MessageAppended/1', '{"index":19,"revision":1,"role":"assistant","turn_id":"turn-e636ad1f61cc5ae8cd7c"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\xd38c1e7afdef4c8325077478678370a7e72da1e546e71ddc6ceed5f1b56c6709', '\xabb1e6b1b4d7c243c489ddd737831805be5708f85b33ca57db3ff99296cdfa13');
INSERT INTO turnlog_events VALUES (48, 'session:long', 22, 'TurnInferred/1', '{"index":20,"revision":1,"role":"user","turn_id":"turn-ee8bcb592d60dc4ff876","number":11,"previous_id":"turn-e636ad1f61cc5ae8cd7c"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\xffe8a3043bb9126169df8b57dd6d454e87f92cdf8af9ceca6db993f4b5a24bf5', '\x918703e0ce61de4f02f5da57d3d61921f900a33e138f8d30a77f2bbd474cee0b');
INSERT INTO turnlog_events VALUES (49, 'session:long', 23, 'MessageAppended/1', '{"index":21,"revision":1,"role":"assistant","turn_id":"turn-ee8bcb592d60dc4ff876"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\x8f7cffff8498eb6eb4a7684c626fe7a373b600805f8eda6fddb7bda2c08c6aec', '\x051e1833dbd6ae0ce84532628c330438857d08264e3ecb222a2398fd20ff915d');
INSERT INTO turnlog_events VALUES (50, 'session:long', 24, 'TurnInferred/1', '{"index":22,"revision":1,"role":"user","turn_id":"turn-8c62edbdeed9d3be639a","number":12,"previous_id":"turn-ee8bcb592d60dc4ff876"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\x3b1fa2375d888d60818f57809689f072eaeed5bbbd2d711a552baca19352bad7', '\x091a77d8faad8f921faff83f9e8a2826468402d88cbde09920bdbadf8937b011');
INSERT INTO turnlog_events VALUES (51, 'session:long', 25, 'MessageAppended/1', '{"index":23,"revision":1,"role":"assistant","turn_id":"turn-8c62edbdeed9d3be639a"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\x8e3a945560fe1ec31604a2283d40859dd69f48bcd583f13552aeea77c5d77822', '\x0316177bb02a202c2fb71b166c766db3843c4ca8153dd2aff3a0f4b9477f6886');
INSERT INTO turnlog_events VALUES (52, 'session:long', 26, 'TurnInferred/1', '{"index":24,"revision":1,"role":"user","turn_id":"turn-a052ea9b21f39fc4a3c9","number":13,"previous_id":"turn-8c62edbdeed9d3be639a"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\x1b32ead73d1adba7c205b27bf52d60494f4935c0993a980555a98363b0b67a9e', '\x6237110ffac5c0a6aeee97b0000f0e781bc621bd851e6509ba426bf887c30767');
INSERT INTO turnlog_events VALUES (53, 'session:long', 27, 'MessageAppended/1', '{"index":25,"revision":1,"role":"assistant","turn_id":"turn-a052ea9b21f39fc4a3c9"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\xe277a226c3511c0c8bbef393b9ddb90f164306d3d73b5b2d4e540ae40d60ee36', '\x0c66824622699890dcf296b232e2979d82fe8817d0c287f67ea3e8fdd3581801');
INSERT INTO turnlog_events VALUES (54, 'session:long', 28, 'TurnInferred/1', '{"index":26,"revision":1,"role":"user","turn_id":"turn-ad9b6e8c33e96a44cc59","number":14,"previous_id":"turn-a052ea9b21f39fc4a3c9"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\xbd1792c8e64454938edb60f4c3762606c163c31cd4ac11a24322325b2d05336b', '\x65fd6d5c12b87cefdbc1a734f4300b823d6bdc79ea3ea11594c3d55013f326f6');
INSERT INTO turnlog_events VALUES (55, 'session:long', 29, 'MessageAppended/1', '{"index":27,"revision":1,"role":"assistant","turn_id":"turn-ad9b6e8c33e96a44cc59"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\x14f6cc0887a75f50b0400f6f91c24a9e91b76e9c8ba7ec11efb170a653df8e36', '\x79f15a9ae4c78975311a00f79cbe8488d848a5324a937ff782456b2157fda2f1');
INSERT INTO turnlog_events VALUES (56, 'session:long', 30, 'TurnInferred/1', '{"index":28,"revision":1,"role":"user","turn_id":"turn-fac9ab2a0edcd86f5d4b","number":15,"previous_id":"turn-ad9b6e8c33e96a44cc59"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\x9407ab06f2cdb63b741b7476cadd5bb67488e9f7b07b6799163d85a45869526f', '\x3918d026bb446931f21f25b770254956f68ec600741fed4fe11a560db8b41ccc');
INSERT INTO turnlog_events VALUES (57, 'session:long', 31, 'MessageAppended/1', '{"index":29,"revision":1,"role":"assistant","turn_id":"turn-fac9ab2a0edcd86f5d4b"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\xeb7bb9283b7d70560ac7c2fb0de77ce2e534adaeb3f11478ba03f20bbe64e92f', '\x624277172264db9759239a1dbe01576ff224f92f4bd602f6d36be20c2fa6ca5d');
INSERT INTO turnlog_events VALUES (87, 'session:saved', 9, 'MessageAppended/1', '{"index":2,"revision":3,"role":"assistant","turn_id":"turn-432d7c9587865f0c55d4","shared":82}', 1798222516406626, NULL, '1e95ffa59edbfedf5d', 51, NULL, NULL, NULL, '\xac3b8fb5ba66c08ff3680a2d48eb3f674b29859b46799e2d916941b305769e46');
INSERT INTO turnlog_events VALUES (58, 'session:long', 32, 'TurnInferred/1', '{"index":30,"revision":1,"role":"user","turn_id":"turn-d4336a5e67c42dd1609a","number":16,"previous_id":"turn-fac9ab2a0edcd86f5d4b"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\x8158479c36d9c16b4cdb5ea9790bcdaf004636e4e6793e5ef00e239b6ce74d24', '\x34772fc61a9c46f7b5f9321a359820656d57cf7c1850eda2754239a99884273a');
INSERT INTO turnlog_events VALUES (59, 'session:long', 33, 'MessageAppended/1', '{"index":31,"revision":1,"role":"assistant","turn_id":"turn-d4336a5e67c42dd1609a"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\xd9b8296f6ddee6267d024045dc614067b6248c7207bc94277ebd5362c68ca0fe', '\x2789e24fc200747728d986dd4e82ee229b4744b7459893c31f84e9aa60eba1ca');
INSERT INTO turnlog_events VALUES (60, 'session:long', 34, 'TurnInferred/1', '{"index":32,"revision":1,"role":"user","turn_id":"turn-12f4967dcb5032a97042","number":17,"previous_id":"turn-d4336a5e67c42dd1609a"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\x1fe3653032509b0094091040b524418e4d8ff9f5975294209d489d2466eb7d83', '\x50e886983c4082ff719c49e17f6f60bd1b836f34bfdbb9beea7c13bf94e42636');
INSERT INTO turnlog_events VALUES (61, 'session:long', 35, 'MessageAppended/1', '{"index":33,"revision":1,"role":"assistant","turn_id":"turn-12f4967dcb5032a97042"}', 1798222516271253, 1577923200000000, '1e95ffa59edbfedf5d', 30, NULL, NULL, '\xea380862776aa52c8ab5887c8e15cd9271a05e7933ac6a1d22a25b2c4bfc9be5', '\x6412be002f280ab95f0ca299b1cd64c80351a8dec06153b1d927869f8ca1e539');
INSERT INTO turnlog_events VALUES (62, 'session:branch', 1, 'SessionCopied/1', '{"kind":"branch","source_id":"trip","family_id":"branch","length":5,"last_turn_id":"t1","turns":1}', 1798222516297061, NULL, '1e95ffa59edbfedf5d', 32, NULL, NULL, NULL, '\xad98b728d1c942367ec890656aa87285cd21718fca207aa649f5a5d53fac2dc4');
INSERT INTO turnlog_events VALUES (63, 'copy:branch', 1, 'CopyCommitted/1', '{"kind":"branch","source_id":"trip","host":"1e95ffa59edbfedf5d","turn_id":"t1","source_version":18,"source_hash":"99740fb769e8aee37796e897335769663a06e027f48e185582f30df3f21c55e6"}', 1798222516297061, NULL, '1e95ffa59edbfedf5d', 32, NULL, NULL, NULL, '\xc6c36b3e165485354083d4596767482b5bccdc3a4404e9bbef0acbd0c5e37981');
INSERT INTO turnlog_events VALUES (64, 'session:branch', 2, 'TranscriptRewound/1', '{"length":4,"dropped":1,"revision":1,"last_turn_id":"t1","turns":1}', 1798222516315685, NULL, '1e95ffa59edbfedf5d', 34, NULL, NULL, NULL, '\xa6876146b2dccb3ca3ae534780bab82363771a1b24e0706cb4cfaf4ea3ca0048');
INSERT INTO turnlog_events VALUES (65, 'root:branch', 1, 'FamilyArchived/1', '{}', 1798222516319758, NULL, '1e95ffa59edbfedf5d', 35, NULL, NULL, NULL, '\x9fe0c4a5e55d8809526d9ce1a80b6ae1e6d6d941b6947130f2f973cd70437a9a');
INSERT INTO turnlog_events VALUES (66, 'root:trip', 5, 'FamilyExtended/1', '{"member_id":"retry","index":2}', 1798222516329525, NULL, '1e95ffa59edbfedf5d', 37, NULL, NULL, NULL, '\x896809fc9ab475be2223830357c60dde7498e36a21810e02dc000945d1409506');
INSERT INTO turnlog_events VALUES (67, 'session:retry', 1, 'SessionCopied/1', '{"kind":"retry","source_id":"trip","family_id":"trip","length":5,"last_turn_id":"t1","turns":1,"replaces":20}', 1798222516329525, NULL, '1e95ffa59edbfedf5d', 37, NULL, NULL, NULL, '\xfed18ea843b7c26f46b346d9e50b1c7315c372bfec8f3299930672525d9328d8');
INSERT INTO turnlog_events VALUES (68, 'copy:retry', 1, 'CopyCommitted/1', '{"kind":"retry","source_id":"trip","host":"1e95ffa59edbfedf5d","turn_id":"t2","index":2,"replaced_input":13,"source_version":18,"source_hash":"99740fb769e8aee37796e897335769663a06e027f48e185582f30df3f21c55e6"}', 1798222516329525, NULL, '1e95ffa59edbfedf5d', 37, NULL, NULL, '\xef3ce1440d14eaa6afb35fd574a4166af9d7b2731e8f28a315c12606353e5e65', '\xd97ecb71b53382f06e90cf09603775d51bb4cdc22f4119f1b8beff088834235f');
INSERT INTO turnlog_events VALUES (69, 'session:retry', 2, 'RootTurnAdmitted/1', '{"index":5,"revision":1,"role":"user","turn_id":"turn-7400565346d41993a15e","number":2,"previous_id":"t1","host":"1e95ffa59edbfedf5d","message_id":"message-03ddf071b9edf94c61e9"}', 1798222516329525, NULL, '1e95ffa59edbfedf5d', 37, NULL, NULL, '\xe4579f40ef5fd0440a5ac85697eb32be616e307c7f85b5b8f3e3275ecd4d19b9', '\x95b5ddef0e781036c43f785a1acabd0cc5821af9e672749ec43554ec7e484b4f');
INSERT INTO turnlog_events VALUES (70, 'session:retry', 3, 'TurnPaused/1', '{"turn_id":"turn-7400565346d41993a15e"}', 1798222516334882, NULL, '1e95ffa59edbfedf5d', 38, NULL, NULL, NULL, '\xe7136cd1a6e3c4148b2a97ef5196bdfd8abcc13de87327162c7c3c69dbdf1f51');
INSERT INTO turnlog_events VALUES (71, 'session:retry', 4, 'TurnQueued/1', '{"turn_id":"queued"}', 1798222516338521, NULL, '1e95ffa59edbfedf5d', 39, NULL, NULL, '\xfe308bec5cb682dacfebea25f47642a639a5fffb35b333cfbed4cfc58169062e', '\xfdc79c14fc6c74dc55f1d5cb54f8718c685f8bb3734d509454c551dc2e5328fd');
INSERT INTO turnlog_events VALUES (72, 'root:trip', 6, 'FamilyExtended/1', '{"member_id":"abandoned","index":3}', 1798222516348052, NULL, '1e95ffa59edbfedf5d', 41, NULL, NULL, NULL, '\xd85d930596fa9e503680553f89cd2e2a04c17a934b4aefcf2b145e0084bf482a');
INSERT INTO turnlog_events VALUES (73, 'session:abandoned', 1, 'SessionCopied/1', '{"kind":"retry","source_id":"trip","family_id":"trip","length":1,"replaces":3}', 1798222516348052, NULL, '1e95ffa59edbfedf5d', 41, NULL, NULL, NULL, '\x9202e08aa040c0fa534b355fbaac7cf7cccc7af0a1ded17a48a019c5e89490a7');
INSERT INTO turnlog_events VALUES (74, 'copy:abandoned', 1, 'CopyCommitted/1', '{"kind":"retry","source_id":"trip","host":"1e95ffa59edbfedf5d","turn_id":"t1","index":3,"replaced_input":3,"source_version":18,"source_hash":"99740fb769e8aee37796e897335769663a06e027f48e185582f30df3f21c55e6"}', 1798222516348052, NULL, '1e95ffa59edbfedf5d', 41, NULL, NULL, '\x7d09c35c62cc69475ab29388c54e6570d448f3e96116b53cf9da50c9b8505931', '\x4c9551031aea209f3506416a6cbb5e3e21f2fdaf17c1c1b92b68a5a2853a7f13');
INSERT INTO turnlog_events VALUES (75, 'session:abandoned', 2, 'SessionDeleted/1', '{"abandoned":true}', 1798222516358349, NULL, '1e95ffa59edbfedf5d', 43, NULL, NULL, NULL, '\x87ff7623bf64219003207d412070cac73433d9ad12c3531e4f5cdac1bfecdcd6');
INSERT INTO turnlog_events VALUES (76, 'root:trip', 7, 'FamilyExtended/1', '{"member_id":"draft","index":4}', 1798222516368389, NULL, '1e95ffa59edbfedf5d', 45, NULL, NULL, NULL, '\x318a54c9aaff5e216ca5f78807f1a422f03e777c8cc24133741ae958b6ba7c7e');
INSERT INTO turnlog_events VALUES (77, 'session:draft', 1, 'SessionCopied/1', '{"kind":"retry","source_id":"trip","family_id":"trip","length":5,"last_turn_id":"t1","turns":1,"replaces":20}', 1798222516368389, NULL, '1e95ffa59edbfedf5d', 45, NULL, NULL, NULL, '\x63dd02d3f55ed75255e66dccd4ddf4d304c9dbfd7e5fb5e14e2542aead89adf2');
INSERT INTO turnlog_events VALUES (78, 'copy:draft', 1, 'CopyCommitted/1', '{"kind":"retry","source_id":"trip","host":"1e95ffa59edbfedf5d","turn_id":"t2","index":4,"replaced_input":13,"source_version":18,"source_hash":"99740fb769e8aee37796e897335769663a06e027f48e185582f30df3f21c55e6"}', 1798222516368389, NULL, '1e95ffa59edbfedf5d', 45, NULL, NULL, '\x5766a7831d8fb230b601468a226b3c35220ece6e944f6a30e2d25a0e6adb8859', '\x3c953e9631def6c902d3a563606e181bbe8e4f56632324ed5b8ca1bfe56d421c');
INSERT INTO turnlog_events VALUES (79, 'session:saved', 1, 'SessionCreated/1', '{"root_id":"saved","family_id":"saved","origin":"run"}', 1798222516372526, NULL, '1e95ffa59edbfedf5d', 46, NULL, NULL, '\x60b0077e5bfcffbaf91dd2b26513684cec4438073660864746770326e7a25334', '\xbe7c34a165932f7333f114f805b06568ef7a51578cbd287cb95d38cf91c37f5f');
INSERT INTO turnlog_events VALUES (80, 'session:saved', 2, 'MessageAppended/1', '{"index":0,"revision":1,"role":"system","writer":"w1"}', 1798222516383732, NULL, '1e95ffa59edbfedf5d', 48, NULL, NULL, '\x5ab5d08bc8a9bfce18617a3424d1b6eceefac12f0f6e664cf43e7ed9d0ff0078', '\xa41097517f728676eddafd59cbe5c8410cbe4583a3e1bc23252590867a65d65e');
INSERT INTO turnlog_events VALUES (81, 'session:saved', 3, 'TurnInferred/1', '{"index":1,"revision":1,"role":"user","turn_id":"turn-328a86d9e4ad111dd767","writer":"w1","number":1}', 1798222516383732, NULL, '1e95ffa59edbfedf5d', 48, NULL, NULL, '\x862bc112f7e52f15a858ab7bbe7253aef4881223f4e5154c4a9223c3c5e07240', '\x5371f922ae13fee8df81f8b5bdf51ac642290f4cb81f9d18fb54c72543b1f179');
INSERT INTO turnlog_events VALUES (82, 'session:saved', 4, 'MessageAppended/1', '{"index":2,"revision":1,"role":"assistant","turn_id":"turn-328a86d9e4ad111dd767","writer":"w1"}', 1798222516383732, NULL, '1e95ffa59edbfedf5d', 48, NULL, NULL, '\xcc9c2f84588c900fd64e41cc96d7d3b54185b81beb8a078e502880a227e53ec2', '\x7bf41d119504fb9daa85e0aeec4b3b7a2025280a9a5132ed534ca25de5cb3976');
INSERT INTO turnlog_events VALUES (83, 'session:saved', 5, 'TranscriptStamped/1', '{"revision":2,"writer":"mirror"}', 1798222516390921, NULL, '1e95ffa59edbfedf5d', 49, NULL, NULL, '\x3bab0fddf5dd375af8b8d9a41073e0f8fd84c94b2b5b59a447b078f8ba1443bc', '\x24ae8a285ce42e95769c53bef8e840432272cf388935bd535f1da4a932d55e8f');
INSERT INTO turnlog_events VALUES (84, 'session:saved', 6, 'TranscriptRewound/1', '{"length":1,"dropped":2,"revision":3,"dropped_input":true}', 1798222516406626, NULL, '1e95ffa59edbfedf5d', 51, NULL, NULL, NULL, '\xa3af8f5d2bbfe24294e4de681398c5b0484edfed503d97de81796912a6565ad7');
INSERT INTO turnlog_events VALUES (85, 'session:saved', 7, 'LeadReplaced/1', '{"revision":3}', 1798222516406626, NULL, '1e95ffa59edbfedf5d', 51, NULL, NULL, '\x26f4c4a4cd21210563cb8b52e62aa67ecdc91569bf387459ddc5aa809765dbed', '\xf82dce41b11df1dc0a0f8ddd6b49302b35b4d55f5bc9a5dd990acb10c43049cc');
INSERT INTO turnlog_events VALUES (86, 'session:saved', 8, 'TurnInferred/1', '{"index":1,"revision":3,"role":"user","turn_id":"turn-432d7c9587865f0c55d4","number":1}', 1798222516406626, NULL, '1e95ffa59edbfedf5d', 51, NULL, NULL, '\x86dfeb58d343a3503c842eb7b38bbb376b82066c29a9829f72584df4f2022fe5', '\xff17f9ac287111f77186dbb20e63a9ba872a2ca59cf29e7b12c505df789b81b8');
INSERT INTO turnlog_events VALUES (88, 'session:recovered-3a8fdc9b7daf9e48ad66', 1, 'SessionCopied/1', '{"kind":"recovery","source_id":"saved","family_id":"recovered-3a8fdc9b7daf9e48ad66","length":1}', 1798222516418993, NULL, '1e95ffa59edbfedf5d', 53, NULL, NULL, NULL, '\x31055b5e992904bc3a210937996c05a3588cec2f10d55ea42832ddfdbd725235');
INSERT INTO turnlog_events VALUES (89, 'copy:recovered-3a8fdc9b7daf9e48ad66', 1, 'CopyCommitted/1', '{"kind":"recovery","source_id":"saved","host":"1e95ffa59edbfedf5d","source_version":9,"source_hash":"ac3b8fb5ba66c08ff3680a2d48eb3f674b29859b46799e2d916941b305769e46"}', 1798222516418993, NULL, '1e95ffa59edbfedf5d', 53, NULL, NULL, '\x1a150957749bc08a73bc5af32f5b7b7a23fd4b1e947dd0c117113bd481d63a9b', '\xf09515769bc38dca36cc763c1c4488e8b674358a3121d6da0eb810429d34693a');
INSERT INTO turnlog_events VALUES (90, 'session:recovered-3a8fdc9b7daf9e48ad66', 2, 'TurnInferred/1', '{"index":1,"revision":1,"role":"user","turn_id":"turn-8ba2525061da6763d399","number":1}', 1798222516418993, NULL, '1e95ffa59edbfedf5d', 53, NULL, NULL, '\x6b4a0c008a26bc9bf32183cfd62b886572dd996a2b8023087c0124541cf2b32c', '\x8b448016df51581a73fc031033c6e03195546d262a5b3daf1809156050d9d601');
INSERT INTO turnlog_events VALUES (91, 'copy:recovered-3a8fdc9b7daf9e48ad66', 2, 'CopyKept/1', '{}', 1798222516423633, NULL, '1e95ffa59edbfedf5d', 54, NULL, NULL, NULL, '\x942ff112986f7d195680e8b38056970f9fa6b63152a2131e01757ab28918e90f');
INSERT INTO turnlog_events VALUES (92, 'session:recovered-753e93af85cb8c2ecdd8', 1, 'SessionCopied/1', '{"kind":"recovery","source_id":"saved","family_id":"recovered-753e93af85cb8c2ecdd8","length":1}', 1798222516434291, NULL, '1e95ffa59edbfedf5d', 56, NULL, NULL, NULL, '\x5b9600f4484b91de3871203765848e59e03950ed9f3d3c7fdaca2a2dc927ec6d');
INSERT INTO turnlog_events VALUES (93, 'copy:recovered-753e93af85cb8c2ecdd8', 1, 'CopyCommitted/1', '{"kind":"recovery","source_id":"saved","host":"1e95ffa59edbfedf5d","source_version":9,"source_hash":"ac3b8fb5ba66c08ff3680a2d48eb3f674b29859b46799e2d916941b305769e46"}', 1798222516434291, NULL, '1e95ffa59edbfedf5d', 56, NULL, NULL, '\x182b05dea81719cb1d093ce3d073518747faeedbeb3a5d8713cf02849a02c48e', '\x8160d2b02e268ae8459fba00d214b5abe9b7a06bc4bb5734af451f868de4fcfc');
INSERT INTO turnlog_events VALUES (94, 'session:recovered-753e93af85cb8c2ecdd8', 2, 'TurnInferred/1', '{"index":1,"revision":1,"role":"user","turn_id":"turn-ba280b993eb1bf5c97ce","number":1}', 1798222516434291, NULL, '1e95ffa59edbfedf5d', 56, NULL, NULL, '\x691ca58358de748463a4b8811b1785c756409911edb4435a47e6495aeddc6eaa', '\xef6183ec7be784f43c16c90892568ec194ccf2634fed745ea85322f0e6664b31');
INSERT INTO turnlog_events VALUES (95, 'session:redacted', 1, 'SessionCreated/1', '{"root_id":"redacted","family_id":"redacted","origin":"run"}', 1798222516438911, NULL, '1e95ffa59edbfedf5d', 57, NULL, NULL, '\x148b8bbcab7ecb14d50f7bf9e2a81e7aaf8828941666edccbc35ee31a65a1bdd', '\x60ae478c451393adf366d8e1381074141a1bd4896010f3600d11aeb0831ab2a2');
INSERT INTO turnlog_events VALUES (96, 'session:redacted', 2, 'RootTurnAdmitted/1', '{"index":0,"revision":1,"role":"user","turn_id":"t1","number":1,"host":"1e95ffa59edbfedf5d"}', 1798222516444471, NULL, '1e95ffa59edbfedf5d', 59, NULL, NULL, '\xc9f37e68c29032f7e62db2e05f77080d2dd5b1b61b6e320c6fa85d612409e7a9', '\x98aa777409e03549605eb920427bdfdf82715025c1d277cecb24c32007395dab');
INSERT INTO turnlog_events VALUES (97, 'session:redacted', 3, 'MessageAppended/1', '{"index":1,"revision":2,"role":"assistant","turn_id":"t1","calls":["pay"]}', 1798222516449027, NULL, '1e95ffa59edbfedf5d', 60, NULL, NULL, '\xf2db4e0ab5d6fa0e4407fc86cbc1d3464edff6ae32e083c48a957e316a4cdd41', '\x0a4f84f3807e23e88165329313121f87c9417f685e7c34b7595cd71f38b0f09a');
INSERT INTO turnlog_events VALUES (98, 'session:redacted', 4, 'TurnEnded/1', '{"turn_id":"t1","status":"failed"}', 1798222516453988, NULL, '1e95ffa59edbfedf5d', 61, NULL, NULL, NULL, '\x16d1b9a522418da7b6f553eae51d2eafbfa3374d66fb860e2c4345c5ff5b3541');
INSERT INTO turnlog_events VALUES (99, 'session:redacted', 5, 'TranscriptRewound/1', '{"length":0,"dropped":2,"revision":3,"dropped_input":true}', 1798222516463410, NULL, '1e95ffa59edbfedf5d', 63, NULL, NULL, NULL, '\xccefc1e86e676ed417965d62133845179fb838e39318c54563a6d3fc2acf938b');
INSERT INTO turnlog_events VALUES (100, 'session:redacted', 6, 'TurnInferred/1', '{"index":0,"revision":3,"role":"user","turn_id":"turn-c8e9ddba8e5f75128f96","number":1}', 1798222516463410, NULL, '1e95ffa59edbfedf5d', 63, NULL, NULL, '\x3843361deeeebc3aa216f7596f0964d2a35f190c5c5741c4961341b184408a9a', '\xc05ada589184403a405ee4dfe86e838b23341a44861feac4723d1692d4ec983f');
INSERT INTO turnlog_events VALUES (101, 'session:redacted', 7, 'MessageAppended/1', '{"index":1,"revision":3,"role":"assistant","turn_id":"turn-c8e9ddba8e5f75128f96","calls":["pay"],"unsettled":["pay"],"shared":97}', 1798222516463410, NULL, '1e95ffa59edbfedf5d', 63, NULL, NULL, NULL, '\x49d04eebf57456423464846f0cf14900bd82002a31490841a7fccc780514a830');
INSERT INTO turnlog_events VALUES (102, 'session:saved', 10, 'SubmissionBegun/1', '{"submission_id":"accepted","revision":1,"host":"1e95ffa59edbfedf5d"}', 1798222516474622, NULL, '1e95ffa59edbfedf5d', 67, NULL, NULL, NULL, '\x54e734ce6289428ea7b7ae6e22eb537e0dc41f27fc586fbf941c524af85de9cd');
INSERT INTO turnlog_events VALUES (103, 'session:saved', 11, 'SubmissionSettled/1', '{"submission_id":"accepted","accepted":true}', 1798222516480149, NULL, '1e95ffa59edbfedf5d', 69, NULL, NULL, NULL, '\xc0f64c344dcd4ee618c0aae6ce5f8aee850dfeafa4d1ae77f5f3cfb4845c0b76');
INSERT INTO turnlog_events VALUES (104, 'session:saved', 12, 'SubmissionBegun/1', '{"submission_id":"unknown","revision":3,"host":"1e95ffa59edbfedf5d"}', 1798222516497839, NULL, '1e95ffa59edbfedf5d', 75, NULL, NULL, NULL, '\x440c7c7a6d212f9e897306e8d2d76a66e666b283b59ace080394a3d33a4082a7');
INSERT INTO turnlog_events VALUES (105, 'workspace:/', 1, 'WorkspaceRegistered/1', '{}', 1798222516503263, NULL, '1e95ffa59edbfedf5d', 77, NULL, NULL, NULL, '\x696de17a07349c936516e4bdde4527fc0f4a4c011e8abd52dd0fa8866fdbf76c');
INSERT INTO turnlog_events VALUES (106, 'workspace:/merged', 1, 'WorkspaceRegistered/1', '{}', 1798222516508318, NULL, '1e95ffa59edbfedf5d', 79, NULL, NULL, NULL, '\x4247fb0ab46f5b0ad9eac1b0d29636212936f3b0609f48e7fe2b7b8bff76ccc4');
INSERT INTO turnlog_events VALUES (107, 'workspace:/removed', 1, 'WorkspaceRegistered/1', '{}', 1798222516512151, NULL, '1e95ffa59edbfedf5d', 81, NULL, NULL, NULL, '\xb582ee24d4e69afb1d877a3098af888810345e4220dbecac641d343e1928a142');
INSERT INTO turnlog_events VALUES (108, 'workspace:/merged', 2, 'WorkspaceMerged/1', '{"into":"/"}', 1798222516515154, NULL, '1e95ffa59edbfedf5d', 82, NULL, NULL, NULL, '\xd3351d240814bae490630bc08c9a2abe1b82d4ba295f95a0a5a7852c8d7d5c26');
INSERT INTO turnlog_events VALUES (109, 'workspace:/removed', 2, 'WorkspaceRemoved/1', '{}', 1798222516525009, NULL, '1e95ffa59edbfedf5d', 85, NULL, NULL, NULL, '\x559c2517d7db8e43ab5f1664f9cd7f0c15e22d4641fc6b018d35f9144afa5105');
INSERT INTO turnlog_events VALUES (110, 'creation:ready', 1, 'CreationReserved/1', '{"session_id":"session-02df7bc0d2e2061c04de","topic_id":"topic-ddc89f70c38df22b7b77","directory":"/merged","host":"1e95ffa59edbfedf5d"}', 1798222516532562, NULL, '1e95ffa59edbfedf5d', 89, NULL, NULL, '\x392429528092acebf547c98d59b0644a6c367cd83ecf29a5280e7f02ab8a7cde', '\xca90e4b549e51b44a7f7b392cda1f6fec4cdc7284af244e6bb41996a7168897e');
INSERT INTO turnlog_events VALUES (111, 'session:session-02df7bc0d2e2061c04de', 1, 'SessionCreated/1', '{"root_id":"session-02df7bc0d2e2061c04de","family_id":"session-02df7bc0d2e2061c04de","origin":"run","workspace":"/","ready":false}', 1798222516540419, NULL, '1e95ffa59edbfedf5d', 91, NULL, NULL, '\x0cc84035ab9e952d0dee54cefb79aea07f587ba1bcef85ec3ecf7787a3809253', '\xebd3560d670972cade190acf3c3d6560c19eabcc9d29ab30fb900e75d4e44435');
INSERT INTO turnlog_events VALUES (112, 'creation:ready', 2, 'CreationStarted/1', '{"host":"1e95ffa59edbfedf5d"}', 1798222516540419, NULL, '1e95ffa59edbfedf5d', 91, NULL, NULL, NULL, '\x48ad5806bc7c335925ebf8f0513340644bf2a96eefdbc37cfeccf75c328704a3');
INSERT INTO turnlog_events VALUES (113, 'session:session-02df7bc0d2e2061c04de', 2, 'SessionReadied/1', '{}', 1798222516552866, NULL, '1e95ffa59edbfedf5d', 92, NULL, NULL, NULL, '\xf94ed990231dc6ce716166dcebe938e230762af1e74be8c321e9bef38a546153');
INSERT INTO turnlog_events VALUES (114, 'creation:ready', 3, 'CreationPublished/1', '{}', 1798222516552866, NULL, '1e95ffa59edbfedf5d', 92, NULL, NULL, NULL, '\xb1254d20bbe54fabca5cb38f31478e5309e1a8155fdf45500b37e79c14e63aee');
INSERT INTO turnlog_events VALUES (115, 'creation:unfinished', 1, 'CreationReserved/1', '{"session_id":"session-b42f256d4c59dc7195d6","topic_id":"topic-9eba20681b3d117f5f82","directory":"/","host":"1e95ffa59edbfedf5d"}', 1798222516565216, NULL, '1e95ffa59edbfedf5d', 96, NULL, NULL, '\xc0c5af63127ebd3715b8c42ed12adda065ed6611a25c9e6b421284b22ebb05ea', '\x3af9f7400804d3ef292e2545431ddeb3bb5c45186daeeb427daf7e5545cfd3a7');
INSERT INTO turnlog_events VALUES (116, 'session:session-b42f256d4c59dc7195d6', 1, 'SessionCreated/1', '{"root_id":"session-b42f256d4c59dc7195d6","family_id":"session-b42f256d4c59dc7195d6","origin":"run","workspace":"/","ready":false}', 1798222516572618, NULL, '1e95ffa59edbfedf5d', 98, NULL, NULL, '\xaf0b550a53f5e092314e1f76cefaecb089a7e4edeaade55f87c12b9b11671cd9', '\xf3c0e2ba657929027c68f9312bacb97593e7931fed1e6a998d9e1cb93f7b74cb');
INSERT INTO turnlog_events VALUES (117, 'creation:unfinished', 2, 'CreationStarted/1', '{"host":"1e95ffa59edbfedf5d"}', 1798222516572618, NULL, '1e95ffa59edbfedf5d', 98, NULL, NULL, NULL, '\xb53cade2d8fa7698909c43778a4490c13d02e22f9b04a2dbd5cc96c2ce5c6c0a');
INSERT INTO turnlog_events VALUES (118, 'creation:unfinished', 3, 'CreationReleased/1', '{}', 1798222516578935, NULL, '1e95ffa59edbfedf5d', 99, NULL, NULL, NULL, '\x4935943e27a6dd58f616074a5a146574c00b770c529b227c3120d9c9e9366a29');
INSERT INTO turnlog_events VALUES (119, 'creation:failed', 1, 'CreationReserved/1', '{"session_id":"session-82202b01f25484b4eee5","topic_id":"topic-026597f99f76b39b3262","directory":"/removed","host":"1e95ffa59edbfedf5d"}', 1798222516586927, NULL, '1e95ffa59edbfedf5d', 103, NULL, NULL, '\xdaa14379ee7224af485ad4ea9220148dea8fb017d6f307d0ca4e8b52ba38e50f', '\x3a62b470118fd8e766cb72c02b34ea9d1bd257e370dd07bf8f100cc7269a7b02');
INSERT INTO turnlog_events VALUES (120, 'creation:failed', 2, 'CreationFailed/1', '{"failure":"workspace_removed"}', 1798222516586927, NULL, '1e95ffa59edbfedf5d', 103, NULL, NULL, NULL, '\x29ec3875a11b29b29a89c5de275803a3ac7f79599f6180e42f7b0885531e1e12');
INSERT INTO turnlog_events VALUES (121, 'creation:dismissed', 1, 'CreationReserved/1', '{"session_id":"session-bfae5d5745d83f666d4a","topic_id":"topic-5b4b325c850f8513b895","directory":"/removed","host":"1e95ffa59edbfedf5d"}', 1798222516593946, NULL, '1e95ffa59edbfedf5d', 107, NULL, NULL, '\xeeeec40a60c7bbcb635f8260dc776e6c0754e2b099b35e97539b2161035e6dfd', '\xe808d2ba67787b2e89eb98c8f48bd7d4d37cb228a8c4f7a98f1d5baf5c22717f');
INSERT INTO turnlog_events VALUES (122, 'creation:dismissed', 2, 'CreationFailed/1', '{"failure":"workspace_removed"}', 1798222516593946, NULL, '1e95ffa59edbfedf5d', 107, NULL, NULL, NULL, '\x84342942835047cee0f12bb3e0ea2c7c99d75e479ca58ceaae07c8645d4b0488');
INSERT INTO turnlog_events VALUES (123, 'creation:dismissed', 3, 'CreationDismissed/1', '{}', 1798222516598656, NULL, '1e95ffa59edbfedf5d', 108, NULL, NULL, NULL, '\xb8cf334c34d2ae934221becc2a2fc70e52ee687d91301b3366575a3f25c4ae16');
INSERT INTO turnlog_events VALUES (124, 'session:chat', 1, 'SessionCreated/1', '{"root_id":"chat","family_id":"chat","origin":"run","owner":"u1"}', 1798222516601375, NULL, '1e95ffa59edbfedf5d', 109, NULL, NULL, '\x4fd23741ab18cfca6da796cf32285c0037f7a5b9482e7c338ea3c16ef63ad659', '\xbac6a095f9330ed72ae3413b1c86ae0c45997d757ee5d28384225d7ec0bc3d3b');
INSERT INTO turnlog_events VALUES (125, 'session:chat', 2, 'RootTurnAdmitted/1', '{"index":0,"revision":1,"role":"user","turn_id":"t1","number":1,"host":"1e95ffa59edbfedf5d","deadline":600.0}', 1798222516609506, NULL, '1e95ffa59edbfedf5d', 111, NULL, NULL, '\x2bcd5ffc38ab3af3965be0efbb9de6c895689d230a9433262480444ab5b2eea6', '\x8e7c5397cf1194141d24f680ecfbdbcc4046c17c5deb9d7df8ec06b4d4cfb872');
INSERT INTO turnlog_events VALUES (126, 'session:chat', 3, 'NotesMerged/1', '{}', 1798222516609506, NULL, '1e95ffa59edbfedf5d', 111, NULL, NULL, '\x4f06dd5cf12f11c23e25f1b889bf2a7e6fef24fa04d7da2a24c058119de5ee03', '\x004e7df38b2ad2c617b4e2855753c9140be5849f0d7656b1796d2e36462be745');
INSERT INTO turnlog_events VALUES (127, 'session:chat', 4, 'RequestTextStored/1', '{}', 1798222516620016, NULL, '1e95ffa59edbfedf5d', 113, NULL, NULL, '\x2d7c2c86d6bd0fdc386ea3c31261f88a5a9a812229b47e61053110488fe1a4b0', '\xbec32520bcede9dac9ae302623915e232ca5b8718b34e3e94b54ee1e3795f809');
INSERT INTO turnlog_events VALUES (128, 'session:chat', 5, 'RequestTextStored/1', '{}', 1798222516620016, NULL, '1e95ffa59edbfedf5d', 113, NULL, NULL, '\xf520434f4332d8af31f4e9a3205c0a388b8473261c8945bcd5ecde6e8182f304', '\x8ea780d924359524bf707377f8d3ce7b5da923655e4d8b72155ba0dabbf9a128');
INSERT INTO turnlog_events VALUES (129, 'session:chat', 6, 'RequestRecorded/1', '{"revision":1,"parts":[4,[0,1]],"turn_id":"t1","settings":5}', 1798222516620016, NULL, '1e95ffa59edbfedf5d', 113, NULL, NULL, NULL, '\xd49db0e43c59a7d983a81eb9e36315d03d8e9f568d8bcf62090f66a671db1372');
INSERT INTO turnlog_events VALUES (130, 'session:chat', 7, 'MessageAppended/1', '{"index":1,"revision":2,"role":"assistant","turn_id":"t1","partial":true}', 1798222516628836, NULL, '1e95ffa59edbfedf5d', 115, NULL, NULL, '\xff29e1830f083d59b35cbd9fbeb1642555230d7ce2f025946ac1377af0d66df8', '\x5399f338c1aa42d995ac495c4ecf59560825d87a31a9fb88114a63b60be6b557');
INSERT INTO turnlog_events VALUES (131, 'session:chat', 8, 'TurnEnded/1', '{"turn_id":"t1","status":"cancelled","stopped":true,"has_reason":true}', 1798222516628836, NULL, '1e95ffa59edbfedf5d', 115, NULL, NULL, '\x5a84d5336ca3d6a12cf4fa9e43cde04a3d31eaa96dbe740b0c4779eae89e58e2', '\x3f3c1f6299832b3b5d71e87c8de45616a262fb8ee0f208b6f7bca5d2070f72e1');
INSERT INTO turnlog_events VALUES (132, 'session:chat', 9, 'UsageAdded/1', '{"turn_id":"t1","totals":{"tokens":5,"cost":0.1}}', 1798222516636550, NULL, '1e95ffa59edbfedf5d', 117, NULL, NULL, '\x932f3cca5e66e2297e7217d1e6c45243a80e6990563caa706953ee3c02f7ad85', '\x6eb8d3bc9c0d681f5b0dcd69749b528df995129b7e1ca3c6db4e1a4fee840d9b');
INSERT INTO turnlog_events VALUES (133, 'session:chat', 10, 'UsageAdded/1', '{"turn_id":"t1","totals":{"cost":0.2}}', 1798222516642108, NULL, '1e95ffa59edbfedf5d', 119, NULL, NULL, '\x5106765622a4dde0c08db2e2eff1f303e7451d5f490f1ec9ec2766c5ac59950a', '\x04da56b31d2d3f2202edb29a338c8796b7a13e6dc7aa6208bad88ed016ac3ae3');
INSERT INTO turnlog_events VALUES (134, 'session:chat', 11, 'NotesMerged/1', '{"message":130}', 1798222516658518, NULL, '1e95ffa59edbfedf5d', 121, NULL, NULL, '\x8b43c094293b62ff3227d505092e9184508253526a5c4df4b87f3923cf09e7c6', '\xd61d165ad955c457349603bb92b1d27a847cf43d485f9cc092aa77a5f533abb2');
INSERT INTO turnlog_events VALUES (135, 'root:chat', 1, 'FamilyExtended/1', '{"member_id":"again","index":2}', 1798222516667769, NULL, '1e95ffa59edbfedf5d', 123, NULL, NULL, NULL, '\xb7ee8def5dccf7e47d158a75c231420be857e2d92cf05bdfbe2e50696210ed90');
INSERT INTO turnlog_events VALUES (136, 'session:again', 1, 'SessionCopied/1', '{"kind":"retry","source_id":"chat","family_id":"chat","length":0,"replaces":125}', 1798222516667769, NULL, '1e95ffa59edbfedf5d', 123, NULL, NULL, NULL, '\xea4f56605aa3ed7961c5467d3276104e05f1b76e28350dc7d617c5cc0d67ce09');
INSERT INTO turnlog_events VALUES (137, 'copy:again', 1, 'CopyCommitted/1', '{"kind":"retry","source_id":"chat","host":"1e95ffa59edbfedf5d","turn_id":"t1","index":2,"replaced_input":125,"source_version":11,"source_hash":"d61d165ad955c457349603bb92b1d27a847cf43d485f9cc092aa77a5f533abb2"}', 1798222516667769, NULL, '1e95ffa59edbfedf5d', 123, NULL, NULL, '\x48dc632db0eb217bd36f3019b6bd81c5dbf416dc4a57a040764d8827a032f61a', '\xd0a4e69ce1af0ea5cb20610ce94fc8c1702f31fce9e9b6d2bfec42a24860517c');
INSERT INTO turnlog_events VALUES (138, 'session:again', 2, 'RootTurnAdmitted/1', '{"index":0,"revision":1,"role":"user","turn_id":"turn-696dea7cef9a6dc6db1c","number":1,"host":"1e95ffa59edbfedf5d","message_id":"message-aa3068c83254b1013ea8"}', 1798222516667769, NULL, '1e95ffa59edbfedf5d', 123, NULL, NULL, '\x6d6fa101f083857a7462b4656699b5216b418094780f2ccac60e02db70557cc8', '\x0de0a30b871040a013a5e69e2206170e213f2e61f0789c2eeacdb31ed24c1822');
INSERT INTO turnlog_events VALUES (139, 'session:again', 3, 'TurnEnded/1', '{"turn_id":"turn-696dea7cef9a6dc6db1c","status":"completed"}', 1798222516672533, NULL, '1e95ffa59edbfedf5d', 124, NULL, NULL, NULL, '\x8714fbb23c62defa30db9d03a7a5a72dfe5612bbc9801de8f3af7fc39cace598');
INSERT INTO turnlog_events VALUES (140, 'root:chat', 2, 'VersionSelected/1', '{"member_id":"chat"}', 1798222516677092, NULL, '1e95ffa59edbfedf5d', 126, NULL, NULL, NULL, '\x43ae3f98d5ce896a21ba82328dcbd18398d11e8c164eb0d8fcca675ebbca3ce1');
INSERT INTO turnlog_events VALUES (141, 'root:chat', 3, 'FamilyTagged/1', '{"tags":["pinned"]}', 1798222516681549, NULL, '1e95ffa59edbfedf5d', 128, NULL, NULL, NULL, '\xbe10418c7a2e07f3ae6432a73732fda6f0511cbd8dcfb8c132a760583409d9b2');
INSERT INTO turnlog_events VALUES (142, 'session:chat', 12, 'StateSet/1', '{"name":"dropped"}', 1798222516686295, NULL, '1e95ffa59edbfedf5d', 129, NULL, NULL, '\x7b3021b04fea5d0e8fcf2e943f859bfd17ce734a074ae0ba49337a03f9341091', '\x74f8c27d459c5cee1c053f1fa5124b88cb9a10ec09630e3bd485178664b70a65');
INSERT INTO turnlog_events VALUES (143, 'session:chat', 13, 'StateSet/1', '{"name":"kept"}', 1798222516686295, NULL, '1e95ffa59edbfedf5d', 129, NULL, NULL, '\x589abad342a1a32cf0b031646c6fd18edf669cc1a742a9a2989a08b44da09e2f', '\xf077f4bd76adf1a206ece2a52a08f67a44804520bc3eb970b981d97193756950');
INSERT INTO turnlog_events VALUES (144, 'session:chat', 14, 'StateRemoved/1', '{"name":"dropped"}', 1798222516690874, NULL, '1e95ffa59edbfedf5d', 130, NULL, NULL, NULL, '\x496ce104c6e203234c37164f1275fac41826d1442161af12a4737ad65d489182');
INSERT INTO turnlog_events VALUES (145, 'root:chat', 4, 'FamilyHeld/1', '{}', 1798222516693986, NULL, '1e95ffa59edbfedf5d', 131, NULL, NULL, NULL, '\xf58983385171df7af4070ce8301f268792b4cc1cc07b57821239bb9224039e16');
INSERT INTO turnlog_events VALUES (146, 'root:chat', 5, 'FamilyReleased/1', '{}', 1798222516697920, NULL, '1e95ffa59edbfedf5d', 132, NULL, NULL, NULL, '\xd5b9885ca258fe98342ea1350b6262693e1e0e07ac327ffca2f8a8a2188edefd');
INSERT INTO turnlog_events VALUES (147, 'session:chat', 15, 'MessageRedacted/1', '{"positions":[125,138],"messages":[125,138]}', 1798222516729953, NULL, '1e95ffa59edbfedf5d', 134, NULL, NULL, '\xeed5f5f5adb89c07a50aa1746459539e0ed789670981d49964bd6fbc2695b039', '\x96085811f73f57bb13df5bd28c7bf9d6ee51730c8acbadd967fdd00c32628697');
INSERT INTO turnlog_events VALUES (148, 'session:chat', 16, 'TextErased/1', '{"positions":[126,137]}', 1798222516729953, NULL, '1e95ffa59edbfedf5d', 134, NULL, NULL, NULL, '\x9411d9c7128a0ac43af2a976e0aa671577cc9ddd3108dea4cf0c8de589f3b0c7');
INSERT INTO turnlog_events VALUES (149, 'root:trip', 8, 'FamilyHeld/1', '{}', 1798222516756524, NULL, '1e95ffa59edbfedf5d', 135, NULL, NULL, NULL, '\x96897c42c0a2e10c0351d1e2931b805036c0ab56e95e106ba8f6ad1d9161393b');
INSERT INTO turnlog_events VALUES (150, 'session:forgotten', 1, 'SessionCreated/1', '{"root_id":"forgotten","family_id":"forgotten","origin":"run"}', 1798222516759894, NULL, '1e95ffa59edbfedf5d', 136, NULL, NULL, '\xb93880a6cdd0167865433bf6dc6f0b717f1e5246a4ca1a54f33c58515fd0cf20', '\x7427f60a954e735aaba0a8a94f8fd990145658f194fca228da9131135fd3889a');
INSERT INTO turnlog_events VALUES (151, 'session:forgotten', 2, 'TurnInferred/1', '{"index":0,"revision":1,"role":"user","turn_id":"t1","number":1}', 1798222516771336, NULL, '1e95ffa59edbfedf5d', 138, NULL, NULL, '\xfd589ddf53ec48a00caace75316f503ab0b0e2051f8788018a364cfaab395a6c', '\x25648afafce2943b542b0599f572eb52a4bf5a2820413c60e1a30d41797a03e2');
INSERT INTO turnlog_events VALUES (152, 'session:forgotten', 3, 'MessageAppended/1', '{"index":1,"revision":1,"role":"assistant","turn_id":"t1"}', 1798222516771336, NULL, '1e95ffa59edbfedf5d', 138, NULL, NULL, '\x193c1bf11adafeb059e79e49645a9e2a74aa00a1825c360c4d542f5c08b13053', '\xb4f3f46ed09bea1de2d2b8321042f7c8f6c550b85ee02fa9dda54a06d90deb17');
INSERT INTO turnlog_events VALUES (153, 'session:forgotten', 4, 'TurnInferred/1', '{"index":2,"revision":2,"role":"user","turn_id":"t2","number":2,"previous_id":"t1"}', 1798222516775946, NULL, '1e95ffa59edbfedf5d', 139, NULL, NULL, '\xc3dba8a51391d8d0a5c0722b5ed4b83af182361d2e2c4b70b11f46dda65c805c', '\x93f0d8bccb37181c1c2498564ab3cbf5b637776a48f0e2e23cefd765ea79608c');
INSERT INTO turnlog_events VALUES (154, 'session:survivor', 1, 'SessionCopied/1', '{"kind":"branch","source_id":"forgotten","family_id":"survivor","length":2,"last_turn_id":"t1","turns":1,"extensible":true}', 1798222516784911, NULL, '1e95ffa59edbfedf5d', 141, NULL, NULL, NULL, '\x584cd2ec3cd5359fc25bea2a24886159cc325e47271b9b95303d077ba15be803');
INSERT INTO turnlog_events VALUES (155, 'copy:survivor', 1, 'CopyCommitted/1', '{"kind":"branch","source_id":"forgotten","host":"1e95ffa59edbfedf5d","turn_id":"t1","source_version":4,"source_hash":"93f0d8bccb37181c1c2498564ab3cbf5b637776a48f0e2e23cefd765ea79608c"}', 1798222516784911, NULL, '1e95ffa59edbfedf5d', 141, NULL, NULL, NULL, '\x85fba58c4b4614bedc207480753f48c82f07851adf7099c084d2b6b142d8c160');
INSERT INTO turnlog_events VALUES (156, 'session:forgotten', 5, 'SessionDeleted/1', '{}', 1798222516804019, NULL, '1e95ffa59edbfedf5d', 143, NULL, NULL, NULL, '\x5502568ae454b0fd67050daa4c8bb2a9f675a806f1d1c21d1bb5c70f11dab137');
INSERT INTO turnlog_events VALUES (157, 'session:forgotten', 6, 'SessionPurged/1', '{}', 1798222516804019, NULL, '1e95ffa59edbfedf5d', 143, NULL, NULL, NULL, '\xdffb9caf0a4bd3b1304feec9a58daaa392464811594920b1febfdef816294dc4');
INSERT INTO turnlog_events VALUES (158, 'session:forgotten', 7, 'TextErased/1', '{"positions":[150,153]}', 1798222516804019, NULL, '1e95ffa59edbfedf5d', 143, NULL, NULL, NULL, '\xd2347552d1806112d885ee7046b3d9afd52d81487eb9e4b4e5971cfd3243f98b');
INSERT INTO turnlog_families VALUES ('long', 'long', 61, 1577923200000000, 1, 1, 0, 27, NULL, NULL);
INSERT INTO turnlog_families VALUES ('branch', 'branch', 64, 1798222516315685, 0, 1, 1, 24, 'u1', NULL);
INSERT INTO turnlog_families VALUES ('trip', 'retry', 71, 1798222516338521, 0, 1, 0, 24, 'u1', NULL);
INSERT INTO turnlog_families VALUES ('saved', 'saved', 87, 1798222516406626, 0, 1, 0, 79, NULL, NULL);
INSERT INTO turnlog_families VALUES ('recovered-3a8fdc9b7daf9e48ad66', 'recovered-3a8fdc9b7daf9e48ad66', 90, 1798222516418993, 0, 1, 0, 79, NULL, NULL);
INSERT INTO turnlog_families VALUES ('recovered-753e93af85cb8c2ecdd8', 'recovered-753e93af85cb8c2ecdd8', 94, 1798222516434291, 0, 0, 0, 79, NULL, NULL);
INSERT INTO turnlog_families VALUES ('redacted', 'redacted', 101, 1798222516463410, 0, 1, 0, 95, NULL, NULL);
INSERT INTO turnlog_families VALUES ('session-02df7bc0d2e2061c04de', 'session-02df7bc0d2e2061c04de', 111, 1798222516540419, 0, 1, 0, 111, NULL, '/');
INSERT INTO turnlog_families VALUES ('session-b42f256d4c59dc7195d6', 'session-b42f256d4c59dc7195d6', 116, 1798222516572618, 0, 1, 0, 116, NULL, '/');
INSERT INTO turnlog_families VALUES ('chat', 'chat', 138, 1798222516667769, 0, 1, 0, 124, 'u1', NULL);
INSERT INTO turnlog_families VALUES ('survivor', 'survivor', 154, 1798222516784911, 0, 1, 0, 150, NULL, NULL);
INSERT INTO turnlog_families VALUES ('forgotten', 'forgotten', 153, 1798222516775946, 0, -1, 0, 150, NULL, NULL);
INSERT INTO turnlog_head VALUES (1, 2, 158, 1798222516804019, 0, 1, 85);
INSERT INTO turnlog_holds VALUES ('chat', 0, 146);
INSERT INTO turnlog_holds VALUES ('trip', 1, 149);
INSERT INTO turnlog_messages VALUES (1, 0, 2, 0, 1, 0, 'system', 1798222516147195);
INSERT INTO turnlog_messages VALUES (1, 1, 3, 0, 2, 0, 'user', 1798222516155983);
INSERT INTO turnlog_messages VALUES (4, 0, 5, 0, 1, 0, 'user', 1798222516169208);
INSERT INTO turnlog_messages VALUES (1, 2, 10, 0, 3, 0, 'assistant', 1798222516201585);
INSERT INTO turnlog_messages VALUES (1, 3, 11, 0, 3, 0, 'tool', 1798222516201585);
INSERT INTO turnlog_messages VALUES (1, 4, 12, 0, 3, 0, 'other', 1798222516201585);
INSERT INTO turnlog_messages VALUES (1, 5, 13, 20, 4, 0, 'user', 1798222516225266);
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
INSERT INTO turnlog_messages VALUES (67, 5, 69, 0, 1, 0, 'user', 1798222516329525);
INSERT INTO turnlog_messages VALUES (79, 0, 80, 0, 1, 0, 'system', 1798222516383732);
INSERT INTO turnlog_messages VALUES (79, 1, 81, 0, 1, 0, 'user', 1798222516383732);
INSERT INTO turnlog_messages VALUES (79, 2, 82, 0, 1, 0, 'assistant', 1798222516383732);
INSERT INTO turnlog_messages VALUES (84, 1, 86, 0, 3, 0, 'user', 1798222516406626);
INSERT INTO turnlog_messages VALUES (84, 2, 82, 87, 3, 0, 'assistant', 1798222516406626);
INSERT INTO turnlog_messages VALUES (88, 1, 90, 0, 1, 0, 'user', 1798222516418993);
INSERT INTO turnlog_messages VALUES (92, 1, 94, 0, 1, 0, 'user', 1798222516434291);
INSERT INTO turnlog_messages VALUES (95, 0, 96, 0, 1, 0, 'user', 1798222516444471);
INSERT INTO turnlog_messages VALUES (95, 1, 97, 0, 2, 0, 'assistant', 1798222516449027);
INSERT INTO turnlog_messages VALUES (99, 0, 100, 0, 3, 0, 'user', 1798222516463410);
INSERT INTO turnlog_messages VALUES (99, 1, 97, 101, 3, 0, 'assistant', 1798222516463410);
INSERT INTO turnlog_messages VALUES (124, 0, 125, 0, 1, 0, 'user', 1798222516609506);
INSERT INTO turnlog_messages VALUES (124, 1, 130, 0, 2, 1, 'assistant', 1798222516628836);
INSERT INTO turnlog_messages VALUES (136, 0, 138, 0, 1, 0, 'user', 1798222516667769);
INSERT INTO turnlog_messages VALUES (150, 0, 151, 0, 1, 0, 'user', 1798222516771336);
INSERT INTO turnlog_messages VALUES (150, 1, 152, 0, 1, 0, 'assistant', 1798222516771336);
INSERT INTO turnlog_messages VALUES (150, 2, 153, 0, 2, 0, 'user', 1798222516775946);
INSERT INTO turnlog_request_texts VALUES ('chat', 4, 127);
INSERT INTO turnlog_request_texts VALUES ('chat', 5, 128);
INSERT INTO turnlog_requests VALUES ('chat', 't1', 129, 1798222516620016, 1, '[4,[0,1]]', NULL, 5);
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
INSERT INTO turnlog_segments VALUES (150, 'forgotten', NULL, 0, 0, NULL, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (154, 'survivor', 150, 2, 0, NULL, 0, NULL, 152);
INSERT INTO turnlog_sessions VALUES ('chat', 'stored', 0, 1, 16, 'chat', 'chat', NULL, NULL, NULL, 'u1', 'run', NULL, 124, 1798222516601375, 1798222516729953, 124, 1, NULL, 124, 2, 2, NULL, NULL, 0, 130, NULL, 1, 't1', NULL, NULL, 0, '{"tokens":5,"cost":0.30000000000000004}');
INSERT INTO turnlog_sessions VALUES ('scout', 'stored', 0, 1, 3, 'trip', 'trip', 'trip', 't1', 'scout', 'u1', 'run', NULL, 4, 1798222516165541, 1798222516176533, 4, 1, NULL, 4, 1, 1, NULL, NULL, 0, 5, NULL, 1, 't1', NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('unstored', 'bound', 0, 1, 1, 'trip', 'trip', NULL, NULL, NULL, 'u1', NULL, NULL, 8, 1798222516196666, 1798222516196666, NULL, 0, NULL, NULL, 0, 0, NULL, NULL, 0, NULL, NULL, 0, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('redacted', 'stored', 0, 1, 7, 'redacted', 'redacted', NULL, NULL, NULL, NULL, 'run', NULL, 95, 1798222516438911, 1798222516463410, 95, 3, NULL, 99, 2, 3, NULL, NULL, 0, 100, NULL, 1, 'turn-c8e9ddba8e5f75128f96', NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('saved', 'stored', 0, 1, 12, 'saved', 'saved', NULL, NULL, NULL, NULL, 'run', NULL, 79, 1798222516372526, 1798222516497839, 79, 4, NULL, 84, 3, 3, NULL, 85, 1, 82, NULL, 1, 'turn-432d7c9587865f0c55d4', NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('session-02df7bc0d2e2061c04de', 'stored', 0, 1, 2, 'session-02df7bc0d2e2061c04de', 'session-02df7bc0d2e2061c04de', NULL, NULL, NULL, NULL, 'run', '/', 111, 1798222516540419, 1798222516552866, 111, 0, NULL, 111, 0, 0, NULL, NULL, 0, NULL, NULL, 0, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('session-b42f256d4c59dc7195d6', 'stored', 0, 0, 1, 'session-b42f256d4c59dc7195d6', 'session-b42f256d4c59dc7195d6', NULL, NULL, NULL, NULL, 'run', '/', 116, 1798222516572618, 1798222516572618, 116, 0, NULL, 116, 0, 0, NULL, NULL, 0, NULL, NULL, 0, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('survivor', 'stored', 0, 1, 1, 'survivor', 'survivor', NULL, NULL, NULL, NULL, 'run', NULL, 154, 1798222516784911, 1798222516784911, 150, 0, NULL, 154, 2, 0, NULL, NULL, 0, 152, NULL, 1, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('forgotten', 'deleted', 1, 1, 7, 'forgotten', 'forgotten', NULL, NULL, NULL, NULL, 'run', NULL, 150, 1798222516759894, 1798222516804019, 150, 2, NULL, 150, 3, 2, NULL, NULL, 0, 153, NULL, 2, 't2', NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('trip', 'stored', 0, 1, 18, 'trip', 'trip', NULL, NULL, NULL, 'u1', 'run', NULL, 1, 1798222516123300, 1798222516258134, 24, 3, NULL, 1, 6, 4, NULL, NULL, 1, 13, 22, 2, 't2', NULL, NULL, 0, '{"tokens":12}');
INSERT INTO turnlog_sessions VALUES ('long', 'stored', 0, 1, 35, 'long', 'long', NULL, NULL, NULL, NULL, 'import', NULL, 27, 1577923200000000, 1577923200000000, 27, 17, NULL, 27, 34, 1, NULL, NULL, 0, 61, NULL, 17, 'turn-12f4967dcb5032a97042', NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('branch', 'stored', 0, 1, 2, 'branch', 'branch', NULL, NULL, NULL, 'u1', 'run', NULL, 62, 1798222516297061, 1798222516315685, 24, 0, NULL, 64, 4, 1, NULL, NULL, 1, 10, NULL, 1, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('retry', 'stored', 0, 1, 4, 'retry', 'trip', NULL, NULL, NULL, 'u1', 'run', NULL, 67, 1798222516329525, 1798222516338521, 24, 2, 20, 67, 6, 1, NULL, NULL, 1, 69, NULL, 2, 'turn-7400565346d41993a15e', 'turn-7400565346d41993a15e', 5, 1, '{}');
INSERT INTO turnlog_sessions VALUES ('abandoned', 'abandoned', 0, 1, 2, 'abandoned', 'trip', NULL, NULL, NULL, 'u1', 'run', NULL, 73, 1798222516348052, 1798222516358349, 24, 0, 3, 73, 1, 0, NULL, NULL, 1, NULL, NULL, 0, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('draft', 'draft', 0, 1, 1, 'draft', 'trip', NULL, NULL, NULL, 'u1', 'run', NULL, 77, 1798222516368389, 1798222516368389, 24, 0, 20, 77, 5, 0, NULL, NULL, 1, 10, NULL, 1, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('recovered-3a8fdc9b7daf9e48ad66', 'stored', 0, 1, 2, 'recovered-3a8fdc9b7daf9e48ad66', 'recovered-3a8fdc9b7daf9e48ad66', NULL, NULL, NULL, NULL, 'run', NULL, 88, 1798222516418993, 1798222516418993, 79, 1, NULL, 88, 2, 1, NULL, 85, 1, 90, NULL, 1, 'turn-8ba2525061da6763d399', NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('recovered-753e93af85cb8c2ecdd8', 'stored', 0, 1, 2, 'recovered-753e93af85cb8c2ecdd8', 'recovered-753e93af85cb8c2ecdd8', NULL, NULL, NULL, NULL, 'run', NULL, 92, 1798222516434291, 1798222516434291, 79, 1, NULL, 92, 2, 1, NULL, 85, 1, 94, NULL, 1, 'turn-ba280b993eb1bf5c97ce', NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('again', 'stored', 0, 1, 3, 'again', 'chat', NULL, NULL, NULL, 'u1', 'run', NULL, 136, 1798222516667769, 1798222516672533, 124, 1, 125, 136, 1, 1, NULL, NULL, 0, 138, NULL, 1, 'turn-696dea7cef9a6dc6db1c', NULL, NULL, 0, '{}');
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
INSERT INTO turnlog_spans VALUES (150, 't1', 0, 2, 1);
INSERT INTO turnlog_spans VALUES (150, 't2', 2, 3, 1);
INSERT INTO turnlog_state VALUES ('chat', 'kept', 13, 143);
INSERT INTO turnlog_submissions VALUES ('saved', 'accepted', 1, 'accepted', '1e95ffa59edbfedf5d');
INSERT INTO turnlog_submissions VALUES ('saved', 'unknown', 3, 'pending', '1e95ffa59edbfedf5d');
INSERT INTO turnlog_summaries VALUES (22, 'trip', 't1', 5, 1, NULL);
INSERT INTO turnlog_system_messages VALUES ('saved', 3, 85);
INSERT INTO turnlog_tags VALUES ('chat', 'pinned', 'u1', 138, 1798222516667769);
INSERT INTO turnlog_thoughts VALUES ('scout', 'scout', 6, 'cfg:0', 1);
INSERT INTO turnlog_thoughts VALUES ('unstored', 'scout', 9, 'extra:0', 1);
INSERT INTO turnlog_turns VALUES ('scout', 't1', 'completed', 5, 5, NULL, 1, NULL, NULL, 0, NULL, NULL, 0, NULL, NULL, 0, 0, 1798222516169208, 1798222516176533);
INSERT INTO turnlog_turns VALUES ('trip', 't3', 'cancelled', 14, 14, NULL, NULL, NULL, NULL, 0, NULL, NULL, 0, NULL, NULL, 0, 0, 1798222516209592, 1798222516212541);
INSERT INTO turnlog_turns VALUES ('trip', 't1', 'failed', 3, 3, 'm1', 1, NULL, 't2', 0, 18, '{"tokens":12}', 0, NULL, NULL, 0, 1, 1798222516155983, 1798222516225266);
INSERT INTO turnlog_turns VALUES ('trip', 't2', 'completed', 20, 13, NULL, 2, 't1', NULL, 0, NULL, NULL, 0, NULL, NULL, 0, 0, 1798222516225266, 1798222516248342);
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
INSERT INTO turnlog_turns VALUES ('retry', 'turn-7400565346d41993a15e', 'waiting', 69, 69, 'message-03ddf071b9edf94c61e9', 2, 't1', NULL, 0, NULL, NULL, 0, NULL, NULL, 0, 1, 1798222516329525, NULL);
INSERT INTO turnlog_turns VALUES ('retry', 'queued', 'queued', 71, 71, NULL, NULL, NULL, NULL, 0, NULL, NULL, 0, NULL, NULL, 0, 0, 1798222516338521, NULL);
INSERT INTO turnlog_turns VALUES ('saved', 'turn-328a86d9e4ad111dd767', 'completed', 81, 81, NULL, 1, NULL, NULL, 1, NULL, NULL, 0, NULL, NULL, 0, 0, 1798222516383732, NULL);
INSERT INTO turnlog_turns VALUES ('saved', 'turn-432d7c9587865f0c55d4', 'completed', 86, 86, NULL, 1, NULL, NULL, 1, NULL, NULL, 0, NULL, NULL, 0, 0, 1798222516406626, NULL);
INSERT INTO turnlog_turns VALUES ('recovered-3a8fdc9b7daf9e48ad66', 'turn-8ba2525061da6763d399', 'completed', 90, 90, NULL, 1, NULL, NULL, 1, NULL, NULL, 0, NULL, NULL, 0, 0, 1798222516418993, NULL);
INSERT INTO turnlog_turns VALUES ('recovered-753e93af85cb8c2ecdd8', 'turn-ba280b993eb1bf5c97ce', 'completed', 94, 94, NULL, 1, NULL, NULL, 1, NULL, NULL, 0, NULL, NULL, 0, 0, 1798222516434291, NULL);
INSERT INTO turnlog_turns VALUES ('redacted', 't1', 'failed', 96, 96, NULL, 1, NULL, NULL, 0, NULL, NULL, 0, NULL, NULL, 0, 0, 1798222516444471, 1798222516453988);
INSERT INTO turnlog_turns VALUES ('redacted', 'turn-c8e9ddba8e5f75128f96', 'completed', 100, 100, NULL, 1, NULL, NULL, 1, NULL, NULL, 0, NULL, NULL, 0, 0, 1798222516463410, NULL);
INSERT INTO turnlog_turns VALUES ('chat', 't1', 'cancelled', 125, 125, NULL, 1, NULL, NULL, 0, NULL, NULL, 2, 131, NULL, 1, 0, 1798222516609506, 1798222516628836);
INSERT INTO turnlog_turns VALUES ('again', 'turn-696dea7cef9a6dc6db1c', 'completed', 138, 138, 'message-aa3068c83254b1013ea8', 1, NULL, NULL, 0, NULL, NULL, 0, NULL, NULL, 0, 0, 1798222516667769, 1798222516672533);
INSERT INTO turnlog_turns VALUES ('forgotten', 't1', 'completed', 151, 151, NULL, 1, NULL, NULL, 1, NULL, NULL, 0, NULL, NULL, 0, 0, 1798222516771336, NULL);
INSERT INTO turnlog_turns VALUES ('forgotten', 't2', 'completed', 153, 153, NULL, 2, 't1', NULL, 1, NULL, NULL, 0, NULL, NULL, 0, 0, 1798222516775946, NULL);
INSERT INTO turnlog_unfinished VALUES ('retry', 'stalled_queue', 'queued', 0, NULL, NULL, NULL, NULL, 71);
INSERT INTO turnlog_unfinished VALUES ('draft', 'draft_copy', 'draft', 0, '1e95ffa59edbfedf5d', NULL, NULL, NULL, 78);
INSERT INTO turnlog_unfinished VALUES ('recovered-753e93af85cb8c2ecdd8', 'recovery_branch', 'recovered-753e93af85cb8c2ecdd8', 0, NULL, NULL, NULL, NULL, 93);
INSERT INTO turnlog_unfinished VALUES ('redacted', 'unknown_tool_call', 'pay', 0, NULL, 'turn-c8e9ddba8e5f75128f96', 1, NULL, 101);
INSERT INTO turnlog_unfinished VALUES ('saved', 'unknown_submission', 'unknown', 0, '1e95ffa59edbfedf5d', NULL, NULL, NULL, 104);
INSERT INTO turnlog_unsent VALUES ('saved', 6, 1, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                          ', '[[3,"{\"text\":\"unsent\"}",4],[3,"{\"text\":\"unsent\"}",4],{"conflict-cbb317532782937ad1e4":[2,"{\"text\":\"in conflict\"}",4]},[2,4],["current-e9a15f676060e96bf139","current-d02a11eb3833252992bf"],["attempt-61ab998adc03f7979e36=1:1:","attempt-39f7678ef2c2a7ed9c2c=1:3:","attempt-ffc219c826b83f7070ca=0:3:conflict-cbb317532782937ad1e4"],1]');
INSERT INTO turnlog_usage VALUES ('u1', 20812, 'tokens', '17');
INSERT INTO turnlog_usage VALUES ('u1', 20812, 'cost', '0.3');
INSERT INTO turnlog_usage_additions VALUES ('chat', 't1', 132, '{"tokens":5,"cost":0.1}');
INSERT INTO turnlog_usage_additions VALUES ('chat', 't1', 133, '{"cost":0.2}');
INSERT INTO turnlog_versions VALUES (69, 20, 'trip', 'retry', 'turn-7400565346d41993a15e', 'trip', 't2');
INSERT INTO turnlog_versions VALUES (138, 125, 'chat', 'again', 'turn-696dea7cef9a6dc6db1c', 'chat', 't1');
INSERT INTO turnlog_workspaces VALUES ('/', NULL, 0);
INSERT INTO turnlog_workspaces VALUES ('/merged', '/', 0);
INSERT INTO turnlog_workspaces VALUES ('/removed', NULL, 1);
ALTER TABLE ONLY turnlog_annotations
    ADD CONSTRAINT turnlog_annotations_pkey PRIMARY KEY (body, "position");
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
