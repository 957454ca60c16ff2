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
    failure text COLLATE pg_catalog."C",
    failed bigint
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
    listed bigint NOT NULL,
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
    unscrubbed bigint NOT NULL
);
CREATE TABLE turnlog_inputs (
    session_id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    content text COLLATE pg_catalog."C",
    seen bigint NOT NULL,
    recent text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE turnlog_messages (
    segment bigint NOT NULL,
    place bigint NOT NULL,
    body bigint NOT NULL,
    role text NOT NULL COLLATE pg_catalog."C",
    "time" bigint NOT NULL
);
CREATE TABLE turnlog_segments (
    id bigint NOT NULL,
    session_id text NOT NULL COLLATE pg_catalog."C",
    parent bigint,
    base bigint NOT NULL,
    revision bigint NOT NULL,
    lead bigint,
    summary bigint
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
    heard bigint NOT NULL,
    segment bigint,
    length bigint NOT NULL,
    revision bigint NOT NULL,
    stamp bigint,
    lead bigint,
    "leading" bigint NOT NULL,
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
    "position" bigint NOT NULL
);
CREATE TABLE turnlog_workspaces (
    directory text NOT NULL COLLATE pg_catalog."C",
    merged_into text COLLATE pg_catalog."C",
    removed bigint NOT NULL
);
INSERT INTO turnlog_bodies VALUES (1, '\x838b1c991f77d5225dc410e919bc6d29', '{"title":"Lisbon","metadata":{"z":null,"a":[1.0,-0.0,1208925819614629174706176],"text":"NUL \u0000, lone \uD800, 😀, ''quoted''"}}', NULL);
INSERT INTO turnlog_bodies VALUES (2, '\x43dea2af6cc25f7c087c11a2f5e7fee7', '{"role":"system","content":"Be brief."}', NULL);
INSERT INTO turnlog_bodies VALUES (3, '\x796dd4fc21a8d41cc5212a98317147e7', '{"role":"user","content":"Plan a weekend"}', NULL);
INSERT INTO turnlog_bodies VALUES (4, '\xfa152faa7dc279fa6900f9aae05b26aa', '{"title":null,"metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (5, '\x57c18693688a4bc741c534ffbe5ecd6b', '{"role":"user","content":"Find a hotel"}', NULL);
INSERT INTO turnlog_bodies VALUES (6, '\xc3e378e04a3af78f9f46f0107e787009', '"Near the river"', NULL);
INSERT INTO turnlog_bodies VALUES (9, '\x864c498636b348000a6606636be4e924', '"NUL \u0000, lone \uD800, 😀, ''quoted''"', NULL);
INSERT INTO turnlog_bodies VALUES (10, '\xc4c3f3f5ab74b4949687c807145e447d', '{"role":"assistant","content":null,"tool_calls":[{"id":"c1","type":"function","function":{"name":"look_up","arguments":"{}"}},{"id":"c2","type":"function","function":{"name":"look_up","arguments":"{}"}}]}', NULL);
INSERT INTO turnlog_bodies VALUES (11, '\x0247bed9fadd8ca126910fd0b557f58c', '{"role":"tool","tool_call_id":"c1","content":"done"}', NULL);
INSERT INTO turnlog_bodies VALUES (12, '\xa85ac02fdd2b650c85245d9931e90d49', '{"z":null,"a":[1.0,-0.0,1208925819614629174706176],"text":"NUL \u0000, lone \uD800, 😀, ''quoted''"}', NULL);
INSERT INTO turnlog_bodies VALUES (13, '\xf7ad8fa6e98812788cf491206c2346c7', '{"role":"user","content":"And food?"}', NULL);
INSERT INTO turnlog_bodies VALUES (14, '\x323d2c16de040d02d6110d6ce819b291', '{"role":"user","content":"Never mind"}', NULL);
INSERT INTO turnlog_bodies VALUES (18, '\x825121f9f4b7c8c8fab0adb49bd999e7', '{"tokens":12,"model":"small"}', NULL);
INSERT INTO turnlog_bodies VALUES (22, '\x3a810ee632ac2876c030497bffb8308d', '{"role":"user","content":"A weekend was planned."}', NULL);
INSERT INTO turnlog_bodies VALUES (24, '\x12c9fa5ee1f2a5223d589acf54f22b88', '{"title":"Lisbon in May","metadata":{"z":null,"a":[1.0,-0.0,1208925819614629174706176],"text":"NUL \u0000, lone \uD800, 😀, ''quoted''"}}', NULL);
INSERT INTO turnlog_bodies VALUES (27, '\x5f2ac9dbc7c9de62bd949aad85586eb6', '{"title":null,"metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (28, '\x2e81ba2e71fca2acdb6670cdd81ce740', '{"role":"user","content":"0?"}', NULL);
INSERT INTO turnlog_bodies VALUES (29, '\x732a5ac0c08d951ef11d44db000ecdd9', '{"role":"assistant","content":"0."}', NULL);
INSERT INTO turnlog_bodies VALUES (30, '\xa42e19f19c3a0b128db30a232c93696f', '{"role":"user","content":"1?"}', NULL);
INSERT INTO turnlog_bodies VALUES (31, '\x6fb613b082a4ae2efdb0e8996a195be2', '{"role":"assistant","content":"1."}', NULL);
INSERT INTO turnlog_bodies VALUES (32, '\x0a7eaab5f00c514d32660224eced43e5', '{"role":"user","content":"2?"}', NULL);
INSERT INTO turnlog_bodies VALUES (33, '\xb42a26688ae5507eacd8d0f215228021', '{"role":"assistant","content":"2."}', NULL);
INSERT INTO turnlog_bodies VALUES (34, '\xeea343ab4a5acdee027b31aaffcb5072', '{"role":"user","content":"3?"}', NULL);
INSERT INTO turnlog_bodies VALUES (35, '\xe23a25af037b961cfb89a3441e599567', '{"role":"assistant","content":"3."}', NULL);
INSERT INTO turnlog_bodies VALUES (36, '\x718c108ce59c5f0293d032fe88c470cd', '{"role":"user","content":"4?"}', NULL);
INSERT INTO turnlog_bodies VALUES (37, '\x14c5cdfc00ecf8cfae33321f4f47adbc', '{"role":"assistant","content":"4."}', NULL);
INSERT INTO turnlog_bodies VALUES (38, '\x2fb78568f1f51d4f6ea1f90fd5e5bf99', '{"role":"user","content":"5?"}', NULL);
INSERT INTO turnlog_bodies VALUES (39, '\x56495735c6cf22836c298c84386a077a', '{"role":"assistant","content":"5."}', NULL);
INSERT INTO turnlog_bodies VALUES (40, '\xaa8df0c832dfa12f724cc2980d58e67c', '{"role":"user","content":"6?"}', NULL);
INSERT INTO turnlog_bodies VALUES (41, '\x818847c6aac42e80ba0c68685254180d', '{"role":"assistant","content":"6."}', NULL);
INSERT INTO turnlog_bodies VALUES (42, '\x31ed2ea7b2e7f7cc69494ce01182a281', '{"role":"user","content":"7?"}', NULL);
INSERT INTO turnlog_bodies VALUES (43, '\x95a5b16c1f3e6202bc43db67787d242b', '{"role":"assistant","content":"7."}', NULL);
INSERT INTO turnlog_bodies VALUES (44, '\x13b2b81ac96e7ff2f80448a0f6d38cb9', '{"role":"user","content":"8?"}', NULL);
INSERT INTO turnlog_bodies VALUES (45, '\xd4b079f264c84550ba0e59749dc612bc', '{"role":"assistant","content":"8."}', NULL);
INSERT INTO turnlog_bodies VALUES (46, '\xbe4cf8e1c04c3be24f4b3a83d3e6de7a', '{"role":"user","content":"9?"}', NULL);
INSERT INTO turnlog_bodies VALUES (47, '\x4c441dec8453800bd29b5301f0edfb68', '{"role":"assistant","content":"9."}', NULL);
INSERT INTO turnlog_bodies VALUES (48, '\xb9f4df1778b045fc7a97c816feaaef1c', '{"role":"user","content":"10?"}', NULL);
INSERT INTO turnlog_bodies VALUES (49, '\xb8defcec9a8595547b1a8bbe6f5d0420', '{"role":"assistant","content":"10."}', NULL);
INSERT INTO turnlog_bodies VALUES (50, '\x145ed7fa73cc15b4524b09ae2e3cd89c', '{"role":"user","content":"11?"}', NULL);
INSERT INTO turnlog_bodies VALUES (51, '\x02142d46bcfeeb4a1618ae0496e5befa', '{"role":"assistant","content":"11."}', NULL);
INSERT INTO turnlog_bodies VALUES (52, '\xe5e113c770686824b59cc226a4e4264b', '{"role":"user","content":"12?"}', NULL);
INSERT INTO turnlog_bodies VALUES (53, '\x65fe2be21dbbec121935c51d64fefd62', '{"role":"assistant","content":"12."}', NULL);
INSERT INTO turnlog_bodies VALUES (54, '\x3967c6fbe0d1b9648aa1ade260c2b843', '{"role":"user","content":"13?"}', NULL);
INSERT INTO turnlog_bodies VALUES (55, '\xa4ddee04a3059d83a04cb39361de0b80', '{"role":"assistant","content":"13."}', NULL);
INSERT INTO turnlog_bodies VALUES (56, '\x37aa0f89713f0f2a31f70d718eda6103', '{"role":"user","content":"14?"}', NULL);
INSERT INTO turnlog_bodies VALUES (57, '\x674c5ebf39364fa515ae11f8dcc16270', '{"role":"assistant","content":"14."}', NULL);
INSERT INTO turnlog_bodies VALUES (58, '\x7794d9e8c75ccd11e7f329e497bd83b0', '{"role":"user","content":"15?"}', NULL);
INSERT INTO turnlog_bodies VALUES (59, '\xd019ad0a970168ed632994002e39a2c7', '{"role":"assistant","content":"15."}', NULL);
INSERT INTO turnlog_bodies VALUES (60, '\x0a3c74ff2759dd1234676f8b6d042403', '{"role":"user","content":"16?"}', NULL);
INSERT INTO turnlog_bodies VALUES (61, '\x3655ed3b3fd6fadd653b0773cde9bc24', '{"role":"assistant","content":"16."}', NULL);
INSERT INTO turnlog_bodies VALUES (68, '\x146b5bd6c4d36a96bc62799e97cee14b', '{"digest":"61a0f47a2711d4432374eb60ee12387e41dd633d933bd3a10ed52366ff719b54"}', NULL);
INSERT INTO turnlog_bodies VALUES (69, '\x210729478bf3ede524fbf21816736a6d', '{"role":"user","content":"And wine?"}', NULL);
INSERT INTO turnlog_bodies VALUES (71, '\x521aa8121532bc1f69bd62d7e8347277', '{"role":"user","content":"Later"}', NULL);
INSERT INTO turnlog_bodies VALUES (74, '\x6ce39ca6cc90ae1cbd4201c282b0411f', '{"digest":"b116a6f37bde96d9d35e0a4d2d3b6da68bf731ae11f11d04b2d66d1dd1a1dd63"}', NULL);
INSERT INTO turnlog_bodies VALUES (78, '\x53d9f6cc7490f1172426eb6f1782b267', '{"digest":"1b92e83b4dbfa31f76478d307c2903d8a574e67d636792e0b0cff449ba19538e"}', NULL);
INSERT INTO turnlog_bodies VALUES (79, '\x4b6bb6bba273e97b3de1b21678585dfa', '{"title":null,"metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (80, '\x2ea296f8b251f048ba4047230aeee5b1', '{"role":"system","content":"Old"}', NULL);
INSERT INTO turnlog_bodies VALUES (81, '\x60bed647a7ed7fa952c84183167c2331', '{"role":"user","content":"a"}', NULL);
INSERT INTO turnlog_bodies VALUES (82, '\x57373a5117b6232ba6f7c38bceef4c92', '{"role":"assistant","content":"b"}', NULL);
INSERT INTO turnlog_bodies VALUES (83, '\xe868bff579464c055715714399dba0b7', '"68023bf167fa9492a41d97a78275eddfcd4bd1b5b9d1ad18b08bd039efe427d1"', NULL);
INSERT INTO turnlog_bodies VALUES (85, '\x78b21bbcdffabc719a5288e226c7d111', '{"role":"system","content":"New"}', NULL);
INSERT INTO turnlog_bodies VALUES (86, '\x8abee10360297c333f80cfbc64ad3abb', '{"role":"user","content":"c"}', NULL);
INSERT INTO turnlog_bodies VALUES (89, '\x20cea75dea84f5142a0da5742c7d5ff0', '{"digest":"ce00a793cca3e7af20d4e0dde244e40cb025942d838e10c158cdb257881f6ba1"}', NULL);
INSERT INTO turnlog_bodies VALUES (90, '\x075a443809954befed3c940de8aa8c98', '{"role":"user","content":"kept"}', NULL);
INSERT INTO turnlog_bodies VALUES (93, '\x99134023e648f1ece9a6337999839cf1', '{"digest":"e017321dd4ec2b5e24c9f9dd84ba513f3fb9bc73e85077b46b7fad0bd38e9de0"}', NULL);
INSERT INTO turnlog_bodies VALUES (94, '\x1ce90721e59612a829e5fd72cf8dec2e', '{"role":"user","content":"undecided"}', NULL);
INSERT INTO turnlog_bodies VALUES (95, '\x78ee59d6e75bd5d4bcbc16e7563fdd4d', '{"title":null,"metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (96, '\x183f3378e848d3abc0b53d9da6b3540d', '{"role":"user","content":"Pay with 4111"}', NULL);
INSERT INTO turnlog_bodies VALUES (97, '\xc859b23af52129ee4e1df46365ee1878', '{"role":"assistant","content":null,"tool_calls":[{"id":"pay","type":"function","function":{"name":"look_up","arguments":"{}"}}]}', NULL);
INSERT INTO turnlog_bodies VALUES (100, '\x26f63773bd235fe9aa26d118569623a8', '{"role":"user","content":"Pay"}', NULL);
INSERT INTO turnlog_bodies VALUES (110, '\x98accf4989d5a96f8b08f11c9ce19a1a', '{"title":"New","settings":{"model":"small"}}', NULL);
INSERT INTO turnlog_bodies VALUES (111, '\x06e6f3a366ab1182bca835c899b79030', '{"title":"New","metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (115, '\xacafdb74c724de1ff59c3c59486f7cad', '{"title":null,"settings":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (116, '\x2e8f5ad80f281141129cf9b93fef4d7a', '{"title":null,"metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (119, '\x5e9b43bf85245e1a60defac6e2902ff2', '{"title":null,"settings":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (121, '\xfcb9c01c044d488e349aa8845d58b379', '{"title":null,"settings":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (125, '\xe34fa632e4aca518a8266d069546af0c', '{"role":"user","content":"shared"}', NULL);
INSERT INTO turnlog_bodies VALUES (126, '\x7855f5d3bf2eda11063c05140e396f20', '{"role":"assistant","content":"kept"}', NULL);
INSERT INTO turnlog_bodies VALUES (124, NULL, NULL, 132);
INSERT INTO turnlog_bodies VALUES (127, NULL, NULL, 132);
INSERT INTO turnlog_copies VALUES ('branch', 'branch', 'trip', 't1', 1, 63);
INSERT INTO turnlog_copies VALUES ('retry', 'retry', 'trip', 't2', 2, 68);
INSERT INTO turnlog_copies VALUES ('abandoned', 'retry', 'trip', 't1', 3, 74);
INSERT INTO turnlog_copies VALUES ('draft', 'retry', 'trip', 't2', 4, 78);
INSERT INTO turnlog_copies VALUES ('recovered-3a8fdc9b7daf9e48ad66', 'recovery', 'saved', NULL, 1, 89);
INSERT INTO turnlog_copies VALUES ('recovered-753e93af85cb8c2ecdd8', 'recovery', 'saved', NULL, 1, 93);
INSERT INTO turnlog_copies VALUES ('survivor', 'branch', 'forgotten', 't1', 1, 129);
INSERT INTO turnlog_creations VALUES ('ready', 'session-02df7bc0d2e2061c04de', 'topic-ddc89f70c38df22b7b77', '/merged', 'ready', 110, NULL, NULL);
INSERT INTO turnlog_creations VALUES ('unfinished', 'session-b42f256d4c59dc7195d6', 'topic-9eba20681b3d117f5f82', '/', 'starting', 115, NULL, NULL);
INSERT INTO turnlog_creations VALUES ('failed', 'session-82202b01f25484b4eee5', 'topic-026597f99f76b39b3262', '/removed', 'failed', 119, 'workspace_removed', 120);
INSERT INTO turnlog_creations VALUES ('dismissed', 'session-bfae5d5745d83f666d4a', 'topic-5b4b325c850f8513b895', '/removed', 'failed', 121, 'workspace_removed', 122);
INSERT INTO turnlog_events VALUES (1, 'session:trip', 1, 'SessionCreated/1', '{"root_id":"trip","family_id":"trip","origin":"run","owner":"u1"}', 1798200735169221, NULL, '154a4e32b945b76a47', 2, NULL, NULL, '\x8ef57162502fcd7ae46279a0d8a48a5728ca566b061605481ea31ac7d14fbe3a', '\x79f22707339692ee0b1c936522e983a7fc4558dcd0745f1ffd444d48d2393aaf');
INSERT INTO turnlog_events VALUES (2, 'session:trip', 2, 'MessageAppended/1', '{"index":0,"revision":1,"role":"system"}', 1798200735197507, NULL, '154a4e32b945b76a47', 3, NULL, '["trip","first"]', '\xba2b2e17572b55a0ec1230763ef2cda0168be420ac822ee5bb9fbc2b8a6d8b01', '\x19aefea3a9f3b220ce16d1540a828d3bf8808ecd1f3028e80d6f576b7dba645d');
INSERT INTO turnlog_events VALUES (3, 'session:trip', 3, 'RootTurnAdmitted/1', '{"index":1,"revision":2,"role":"user","turn_id":"t1","number":1,"host":"154a4e32b945b76a47","message_id":"m1"}', 1798200735210403, NULL, '154a4e32b945b76a47', 4, 'u1', NULL, '\xc4cd897b9caae3a7f732fde61dbb4ba3308c5101a5a850a9b14bec61df54de14', '\x2394e27bd1b522a61187fe268136d93507c1e4dc2f4989d0be899f312deef724');
INSERT INTO turnlog_events VALUES (4, 'session:scout', 1, 'SessionCreated/1', '{"root_id":"trip","family_id":"trip","origin":"run","owner":"u1","parent_id":"trip","parent_turn_id":"t1","agent":"scout"}', 1798200735248877, NULL, '154a4e32b945b76a47', 5, NULL, NULL, '\x8bbc46f3998d5fc71a33255f1fa7b738f4d58f9df578e8d9911bca74cdb6ca4e', '\x711b55ae945fe2e5cb5d5b3ff406a9a3dd38ccbd23186a38ab3f31b3536993b8');
INSERT INTO turnlog_events VALUES (5, 'session:scout', 2, 'ChildTurnAdmitted/1', '{"index":0,"revision":1,"role":"user","turn_id":"t1","number":1,"host":"154a4e32b945b76a47"}', 1798200735258082, NULL, '154a4e32b945b76a47', 6, NULL, NULL, '\x64547871bf2c2d45d75317f743477b65c4e7bfa80b2099d008a35496c591d4af', '\x015a01e8de245c6ddb528ec2da2672c07bc64cfa83757ad6733157e33e9cfded');
INSERT INTO turnlog_events VALUES (6, 'root:trip', 1, 'ThoughtAppended/1', '{"session_id":"scout","agent":"scout","toolset":"cfg:0","number":1}', 1798200735267866, NULL, '154a4e32b945b76a47', 7, NULL, NULL, '\xc1d92bd837db00fb46ac0a6fd37925111e4596fd0526a3cd9e6a4fe52443e2bd', '\x52e658ca96fdf774b3c853ab01841fcc2ea83ee60e7b6e40052b8725ab58741f');
INSERT INTO turnlog_events VALUES (7, 'session:scout', 3, 'TurnEnded/1', '{"turn_id":"t1","status":"completed"}', 1798200735275057, NULL, '154a4e32b945b76a47', 8, NULL, NULL, NULL, '\xc2d083ed56dc59c631b8cf3ee93957c830ef60fb535c46732ec4a81454347e77');
INSERT INTO turnlog_events VALUES (8, 'session:unstored', 1, 'SessionBound/1', '{"root_id":"trip","family_id":"trip"}', 1798200735281151, NULL, '154a4e32b945b76a47', 9, NULL, NULL, NULL, '\xf970191da4417be5ba6371e36e2610d9286272c3393f9637818d5985b8384eb2');
INSERT INTO turnlog_events VALUES (9, 'root:trip', 2, 'ThoughtAppended/1', '{"session_id":"unstored","agent":"scout","toolset":"extra:0","number":1}', 1798200735281151, NULL, '154a4e32b945b76a47', 9, NULL, NULL, '\x7e434dcf1f72c0eb66c489b8e71a96840d5fd4a2e43f1a57c86954f5717b2b8a', '\x4f4257eeb549d7c5f1cdee1f2494adddc3bee4a644421291c4049c01f20825d7');
INSERT INTO turnlog_events VALUES (10, 'session:trip', 4, 'MessageAppended/1', '{"index":2,"revision":3,"role":"assistant","turn_id":"t1","calls":["c1","c2"]}', 1798200735286703, NULL, '154a4e32b945b76a47', 10, NULL, NULL, '\xddd7933cf79b0401bd014bc7734e995dd56953c9b7dd833113b3b3f1b7b66aac', '\xb1dc2f59ba5cbd73950f9c3087c011d978e6e75a1958c23e5e853e88468a9507');
INSERT INTO turnlog_events VALUES (11, 'session:trip', 5, 'MessageAppended/1', '{"index":3,"revision":3,"role":"tool","turn_id":"t1","answers":["c1"]}', 1798200735286703, NULL, '154a4e32b945b76a47', 10, NULL, NULL, '\x1a4dc70c5e45b7582530fec5af9c9565b0912622477e0bc77e2033ef0e829ba5', '\xa3c6a94ee0160202b46823be98128e216cc4e64b1f57a70e7ac8011101ce2129');
INSERT INTO turnlog_events VALUES (12, 'session:trip', 6, 'MessageAppended/1', '{"index":4,"revision":3,"role":"other","turn_id":"t1"}', 1798200735286703, NULL, '154a4e32b945b76a47', 10, NULL, NULL, '\x177f5572038ee39fc949c3f326b046600879968aec9093221c9c12f64ba89851', '\xcb010633cbf6eda871550549d8065f4cbe11e9a7557cd135d3791ffffd322a26');
INSERT INTO turnlog_events VALUES (13, 'session:trip', 7, 'TurnQueued/1', '{"turn_id":"t2"}', 1798200735293461, NULL, '154a4e32b945b76a47', 11, NULL, NULL, '\x60b84b369ad46f939cfaae3c50aebc563e2b06acbadf59c2bf40e15f48bffd79', '\x3b822ecb5576265449cd894fd01b937aee7907a4446d18bd150c7b33d7fcb4a9');
INSERT INTO turnlog_events VALUES (14, 'session:trip', 8, 'TurnQueued/1', '{"turn_id":"t3"}', 1798200735299152, NULL, '154a4e32b945b76a47', 12, NULL, NULL, '\xae83d87de705d918411d26d2a6d01e55042551d0e0d737d9756bc1fe4a21604b', '\x2c024d1138e146451a769e5b546a7b67e5071aeddb3d2d1e46d5075ee5496853');
INSERT INTO turnlog_events VALUES (15, 'session:trip', 9, 'TurnRetracted/1', '{"turn_id":"t3"}', 1798200735304412, NULL, '154a4e32b945b76a47', 13, NULL, NULL, NULL, '\xb914ff71116ec2e4dcd7e16268bd54ea93a7c9d49852bb86488e38944ffd7a5a');
INSERT INTO turnlog_events VALUES (16, 'session:trip', 10, 'TurnPaused/1', '{"turn_id":"t1"}', 1798200735308242, NULL, '154a4e32b945b76a47', 14, NULL, NULL, NULL, '\x7067de0d4fc755537f447d8673378a18dd40c03bbf37102fc536d28bf041e1e7');
INSERT INTO turnlog_events VALUES (17, 'session:trip', 11, 'TurnResumed/1', '{"turn_id":"t1","host":"154a4e32b945b76a47"}', 1798200735321149, NULL, '154a4e32b945b76a47', 15, NULL, NULL, NULL, '\x22e2980aa7dc62ee55ef6594fe89b1ebeccb93a0908adb84107bac303635daf2');
INSERT INTO turnlog_events VALUES (18, 'session:trip', 12, 'UsageRecorded/1', '{"turn_id":"t1","totals":{"tokens":12}}', 1798200735325891, NULL, '154a4e32b945b76a47', 16, NULL, NULL, '\x2b2be4974ea73df3444fec0f43b69abfe577176822069d22fcd3442eced2ae66', '\x8028d0c0b058e6377e901cf4ea8adfc092a1448e28a9b9b920ad95461efeb189');
INSERT INTO turnlog_events VALUES (19, 'session:trip', 13, 'TurnEnded/1', '{"turn_id":"t1","status":"failed","next_turn_id":"t2"}', 1798200735325891, NULL, '154a4e32b945b76a47', 16, NULL, NULL, NULL, '\x7ebb236cb895a54aebc61ec447bf8f8d545ff7528a5e8ff644d4f70c4de47b7e');
INSERT INTO turnlog_events VALUES (20, 'session:trip', 14, 'RootTurnAdmitted/1', '{"index":5,"revision":4,"role":"user","turn_id":"t2","shared":13,"number":2,"previous_id":"t1","host":"154a4e32b945b76a47","dequeued":true}', 1798200735325891, NULL, '154a4e32b945b76a47', 16, NULL, NULL, NULL, '\x3a5cff199a5fb0a5b79cc7015fb12dddc0d703e24a2bb8d02ba1e1ecb5833497');
INSERT INTO turnlog_events VALUES (21, 'session:trip', 15, 'CallDismissed/1', '{"call_id":"c2"}', 1798200735336838, NULL, '154a4e32b945b76a47', 17, NULL, NULL, NULL, '\xa0572183ba69e7f83e55cfa1d862be9633e6a2d9022c6ca4ede12ce03b50e1d9');
INSERT INTO turnlog_events VALUES (22, 'session:trip', 16, 'TranscriptCompacted/1', '{"turn_id":"t1","covers":5,"in_turn":true}', 1798200735349155, NULL, '154a4e32b945b76a47', 18, NULL, NULL, '\x942a2d76eedaef7d7600d659b7d57aff31c849df73eb1fb5e0da9a413e77f110', '\x8a647fe0ae74c2881862be98371211a58c426caceff6d0ed6ed563a197c7af0b');
INSERT INTO turnlog_events VALUES (23, 'session:trip', 17, 'TurnEnded/1', '{"turn_id":"t2","status":"completed"}', 1798200735378405, NULL, '154a4e32b945b76a47', 19, NULL, NULL, NULL, '\x42fd38c909ccdd836caf2c3b653d2e8e3daf88690504539389e4a5f43dad0bd2');
INSERT INTO turnlog_events VALUES (24, 'session:trip', 18, 'SessionUpdated/1', '{}', 1798200735393300, NULL, '154a4e32b945b76a47', 20, NULL, NULL, '\x5386204ce341e62c0aa6fb3746f857446cc832c67dd1e6f77e46c85c3c6c4c45', '\xf683021a619022bcafffd2b37a3874c179441e9a0b066444a3c52f1063c0af10');
INSERT INTO turnlog_events VALUES (25, 'root:trip', 3, 'FamilyArchived/1', '{}', 1798200735404499, NULL, '154a4e32b945b76a47', 21, NULL, NULL, NULL, '\xdd92bcc9e244ad4e970ad9148d9b44453f461375f4eed5ba76ada4e08c0414f2');
INSERT INTO turnlog_events VALUES (26, 'root:trip', 4, 'FamilyRestored/1', '{}', 1798200735409779, NULL, '154a4e32b945b76a47', 22, NULL, NULL, NULL, '\x3855151aa943240749e8f51ca5fb14566362f837fa7a9f44c94a6297f8e93814');
INSERT INTO turnlog_events VALUES (27, 'session:long', 1, 'SessionCreated/1', '{"root_id":"long","family_id":"long","origin":"import"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 23, NULL, NULL, '\x078e6717baba2c0672cffaac800a7f8f0d692502f613084c500976814f7c270b', '\xde967ac1d5ace276b4344c4e4561c60ca3e2c4115357ffdb7021b0092691fbb1');
INSERT INTO turnlog_events VALUES (28, 'session:long', 2, 'TurnInferred/1', '{"index":0,"revision":1,"role":"user","turn_id":"turn-57c6c75fd2a6f27b77dd","number":1}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\x0dde4ade722b514d2372a9beb051b0eae41d68647522f2bb866ada8c254646f0', '\x6c44f3485ed693a2d9370850fdb9077701edc5db730e3f7fd01dc343d746a41a');
INSERT INTO turnlog_events VALUES (29, 'session:long', 3, 'MessageAppended/1', '{"index":1,"revision":1,"role":"assistant","turn_id":"turn-57c6c75fd2a6f27b77dd"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\x477bb0adb10d67a7bfe3ab7daf61cb1c04201afa899bca95039036b949286a4c', '\x7551091a317af1d4b79da81db4485c3dac94fb239c3c78fa1af76388fbbef6a6');
INSERT INTO turnlog_events VALUES (30, 'session:long', 4, 'TurnInferred/1', '{"index":2,"revision":1,"role":"user","turn_id":"turn-f8a52d688f32ce97392a","number":2,"previous_id":"turn-57c6c75fd2a6f27b77dd"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\xcc200b3357fddf7ed2eafcb96c7e0e03ce1a137936fc961fa4cb9909c102f1b9', '\x291932842bb25257139f56a5716a9c671fb9418f5223652a37a7d4e8f150f144');
INSERT INTO turnlog_events VALUES (31, 'session:long', 5, 'MessageAppended/1', '{"index":3,"revision":1,"role":"assistant","turn_id":"turn-f8a52d688f32ce97392a"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\x61359860a91d46c7a67618e5abb25dfa89feec0d2334f61c026a9b3504ed3a96', '\x40fe46c99cbf8a8afce8c1f8552ccacc72c9288d240559f64ffa3a646293c8a5');
INSERT INTO turnlog_events VALUES (32, 'session:long', 6, 'TurnInferred/1', '{"index":4,"revision":1,"role":"user","turn_id":"turn-9bcb65155c96230ee255","number":3,"previous_id":"turn-f8a52d688f32ce97392a"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\x6d11bd00f4c63e5137ed8a78c176e11287e8008669a3e69b606735a3e0f60fd3', '\xc3c23ccab9c8d9ece6d74179e902fe0f163b54d18d505b78f1c5c9b5ea307e2a');
INSERT INTO turnlog_events VALUES (33, 'session:long', 7, 'MessageAppended/1', '{"index":5,"revision":1,"role":"assistant","turn_id":"turn-9bcb65155c96230ee255"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\xd307bc6fd9f1bd20f63c2d9b61c4016b93502b92463a3ade38e11c07f3177c61', '\xe548d3b99e8f1c01f55896218ab7bfe7cd529a350ff26d97d06796ad68e7eeea');
INSERT INTO turnlog_events VALUES (34, 'session:long', 8, 'TurnInferred/1', '{"index":6,"revision":1,"role":"user","turn_id":"turn-20d1e1d6c7bde042e1b5","number":4,"previous_id":"turn-9bcb65155c96230ee255"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\x2d449afd7fe7293dd45c38b5e13f6e7a8e7ed508de9637af9a9f1280353ec45e', '\xaee9a73fb6cac19a0ec3eefd8cef8084c3af7315a8483e486f5b8c7a5024e3b7');
INSERT INTO turnlog_events VALUES (35, 'session:long', 9, 'MessageAppended/1', '{"index":7,"revision":1,"role":"assistant","turn_id":"turn-20d1e1d6c7bde042e1b5"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\x4dd38e69503904ae56b7c8f5bf4d3b09a9e8eccdbfefea15d7c526274034ed64', '\x8b41034758476a5ff7356d1b88337a70c3a04913b6431c643163d612d2620d54');
INSERT INTO turnlog_events VALUES (36, 'session:long', 10, 'TurnInferred/1', '{"index":8,"revision":1,"role":"user","turn_id":"turn-71498a1bf6f1c9d7d63b","number":5,"previous_id":"turn-20d1e1d6c7bde042e1b5"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\x4008c5314432ced796386bb28b25dfdd6adf180b66391cb852f820401b7d7f62', '\x7abbb467502f4504addeae83651930b2e8ae3c616220bc7abe53c1dbef62fa9c');
INSERT INTO turnlog_events VALUES (37, 'session:long', 11, 'MessageAppended/1', '{"index":9,"revision":1,"role":"assistant","turn_id":"turn-71498a1bf6f1c9d7d63b"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\x0dad96b3f550ec15ebad22a1d70a6bd86e2c49eb277599b4239e3bb63a5579ee', '\x834882173d32c10b729ff518aeef5b9b5048679eb7a4ba6368e65f76ee4eb257');
INSERT INTO turnlog_events VALUES (38, 'session:long', 12, 'TurnInferred/1', '{"index":10,"revision":1,"role":"user","turn_id":"turn-d550af86c27b2493f93e","number":6,"previous_id":"turn-71498a1bf6f1c9d7d63b"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\x8f28e0de2c714be80c94d54bc1af1df584731f1f885fb9fa3ce9a84db8995e96', '\xf79476aa45024bdfcf9e8ad1db962359f40ce803c26e4efe9c3b4366303849e2');
INSERT INTO turnlog_events VALUES (39, 'session:long', 13, 'MessageAppended/1', '{"index":11,"revision":1,"role":"assistant","turn_id":"turn-d550af86c27b2493f93e"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\x8511ea062563e926d2463d040af688ad0ee2488af6f472d43db7e37cbaa7c47a', '\x65ac60a1d72a790ba22e1b47fe92748c7a317eb783a09c544e95931485e52748');
INSERT INTO turnlog_events VALUES (40, 'session:long', 14, 'TurnInferred/1', '{"index":12,"revision":1,"role":"user","turn_id":"turn-188aa72a996f80b3cda6","number":7,"previous_id":"turn-d550af86c27b2493f93e"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\x59a1c731d2c51b310c519217756e158a72cd773474e0148ba77e86eef5c3eb9d', '\xfc77856860a0bc6d55e39feb10e3260c69a934c9ed44bedc7595f0f444017ac7');
INSERT INTO turnlog_events VALUES (41, 'session:long', 15, 'MessageAppended/1', '{"index":13,"revision":1,"role":"assistant","turn_id":"turn-188aa72a996f80b3cda6"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\x58216e8f6fed873d32f940e39ab6bfa7241807fb3da19acae1501807bdf792dc', '\x2d7a746ef68b785a54311ad4d56e55937c70ebb471867eeac566592e1c9966ac');
INSERT INTO turnlog_events VALUES (42, 'session:long', 16, 'TurnInferred/1', '{"index":14,"revision":1,"role":"user","turn_id":"turn-facb4ec7b7635ecbe7a2","number":8,"previous_id":"turn-188aa72a996f80b3cda6"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\x248faf348e32744904fc0ac309600f73c22d7fe72a1998e3c6a6ceaa445077e9', '\xc82f2de5aea1b92a38769350f35100e03c9a659d130bc42506b1aedc89d11c5e');
INSERT INTO turnlog_events VALUES (43, 'session:long', 17, 'MessageAppended/1', '{"index":15,"revision":1,"role":"assistant","turn_id":"turn-facb4ec7b7635ecbe7a2"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\x5868f28d4f62d39286f9a52e4231eacd8d2089dd3e47361012239c496e11d965', '\x4d0b8a206b3e5372765932005c4e2686f9ff4acb8115f439af1bc86cf1c26a3f');
INSERT INTO turnlog_events VALUES (44, 'session:long', 18, 'TurnInferred/1', '{"index":16,"revision":1,"role":"user","turn_id":"turn-5be3747eaedada774fca","number":9,"previous_id":"turn-facb4ec7b7635ecbe7a2"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\xeb4985e32bac1d0cdebccad1db4018b6065626a0b2c486a06dee309fe28c6ed8', '\x07cc27e0a5fb5c702ccffb2e8df778e94c8e3c24dd4f91c06fa81b5a4e5dbd11');
INSERT INTO turnlog_events VALUES (45, 'session:long', 19, 'MessageAppended/1', '{"index":17,"revision":1,"role":"assistant","turn_id":"turn-5be3747eaedada774fca"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\x61506256b93a40d67e8b58dc68769d543751acc72c003aa5350b2292f0b28fca', '\xfc936ee1de71ddbdf48869d04ba9a8fc0b8f6a513f4105bfec1d812f825c6037');
INSERT INTO turnlog_events VALUES (46, 'session:long', 20, 'TurnInferred/1', '{"index":18,"revision":1,"role":"user","turn_id":"turn-e636ad1f61cc5ae8cd7c","number":10,"previous_id":"turn-5be3747eaedada774fca"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\x7ef18b0f42e033a5bf38b7406ddbc5b33d896457d54b77792dbe6a3c878e5f20', '\xabf43938844d6ae9fd5ab0f10914458fb78d202d22344ff058b1be2f571b9998');
INSERT INTO turnlog_events VALUES (47, 'session:long', 21, 'MessageAppended/1', '{"index":19,"revision":1,"role":"assistant","turn_id":"turn-e636ad1f61cc5ae8cd7c"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\x6c1c5b449833dbc95d6bc2202493ae7e604c3a8079cf56666c1d9b8cd9407c1a', '\xf99b289a12b99021f45610ebf74e80e9da25c6917e1b4949bfa1c00aa7be8c77');
INSERT INTO turnlog_events VALUES (48, 'session:long', 22, 'TurnInferred/1', '{"index":20,"revision":1,"role":"user","turn_id":"turn-ee8bcb592d60dc4ff876","number":11,"previous_id":"turn-e636ad1f61cc5ae8cd7c"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\x929d6fb6e8912051734d42d81aa27b3b7114b975e4ae8172e15f904cae454324', '\x1e28e849cf193a929ceb279c8741676b89c8b8bcc34f72c7c618e275fc40072b');
INSERT INTO turnlog_events VALUES (49, 'session:long', 23, 'MessageAppended/1', '{"index":21,"revision":1,"role":"assistant","turn_id":"turn-ee8bcb592d60dc4ff876"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\x6b286e50baf6007e6fc7b58bf5f979e1ce974fca5fabdb7edfefff5d9b16697c', '\x416605e72402aaf49238483611738fbdc0f4f8c9d0c56c8dfb8aa71bd1a6a7ff');
INSERT INTO turnlog_events VALUES (50, 'session:long', 24, 'TurnInferred/1', '{"index":22,"revision":1,"role":"user","turn_id":"turn-8c62edbdeed9d3be639a","number":12,"previous_id":"turn-ee8bcb592d60dc4ff876"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\xc02d5aef418bc384776d46e42a59e26ad2c7ebe918cd1de48b9e269ae7999200', '\xb40e8d4690c80dcf88117ca8f8d8deb6ddaeb841dcbab5f63870f6ebeaa0524f');
INSERT INTO turnlog_events VALUES (51, 'session:long', 25, 'MessageAppended/1', '{"index":23,"revision":1,"role":"assistant","turn_id":"turn-8c62edbdeed9d3be639a"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\x5ec43a237fcce3d4250d59275c1930664f8e4da1f395703a23580beef0de1071', '\xab537ce18f0abc19f512e7dcf6f68824366a1b5bd5a5efb9e54b7776028cd917');
INSERT INTO turnlog_events VALUES (52, 'session:long', 26, 'TurnInferred/1', '{"index":24,"revision":1,"role":"user","turn_id":"turn-a052ea9b21f39fc4a3c9","number":13,"previous_id":"turn-8c62edbdeed9d3be639a"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\x8f868dd5e9ed68fa909d56227165ae19239d81c9951e8b5634ec7e765255e788', '\xe1b33ecdde38527e47c90541dc717af1f58a52a6566839092fd1662d7ef2c750');
INSERT INTO turnlog_events VALUES (53, 'session:long', 27, 'MessageAppended/1', '{"index":25,"revision":1,"role":"assistant","turn_id":"turn-a052ea9b21f39fc4a3c9"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\x226a6d073e9ef8174c2d35762ca0822cacbcf1b9f7d6d48681c9f66431ec1d85', '\xa732b334388ea7ac015830c0878cc878c4798448acb28a71f0fb24f290dc54d9');
INSERT INTO turnlog_events VALUES (54, 'session:long', 28, 'TurnInferred/1', '{"index":26,"revision":1,"role":"user","turn_id":"turn-ad9b6e8c33e96a44cc59","number":14,"previous_id":"turn-a052ea9b21f39fc4a3c9"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\xa3db90e10f4ac43cfc4d52f3df5baadad330bc1058a5a33f9ce207492944f39c', '\x4732c6563fc4f3e2dc709709ce4d118b470c1e34fbbc786d51b197d49498c198');
INSERT INTO turnlog_events VALUES (55, 'session:long', 29, 'MessageAppended/1', '{"index":27,"revision":1,"role":"assistant","turn_id":"turn-ad9b6e8c33e96a44cc59"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\xdb705fcbdf95d2c25fa025c028d1fe099294d8c5fa7c9dbc3a3562d720649592', '\x9600f48c63a4b9aa95e9922121bc14c810607a89ffaebd0e68829c665a79d02a');
INSERT INTO turnlog_events VALUES (56, 'session:long', 30, 'TurnInferred/1', '{"index":28,"revision":1,"role":"user","turn_id":"turn-fac9ab2a0edcd86f5d4b","number":15,"previous_id":"turn-ad9b6e8c33e96a44cc59"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\xf4887671f0e54eb484288b60dda025d99ca35988430887ffc70ffad55a729fd8', '\x3b8f9eee760a817a2d564588dd9503c7e6d23eacd9a69bbeea4b19f6c05cf8cb');
INSERT INTO turnlog_events VALUES (57, 'session:long', 31, 'MessageAppended/1', '{"index":29,"revision":1,"role":"assistant","turn_id":"turn-fac9ab2a0edcd86f5d4b"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\x693625e622c49b510f1398c7c608c6ca3291f2d9d177c973d9f6d0fa4afab7c1', '\x5e7abc3f41f19afd617db08b2bb1d9f1783ec18ce3774d442023498271ccd72d');
INSERT INTO turnlog_events VALUES (89, 'copy:recovered-3a8fdc9b7daf9e48ad66', 1, 'CopyCommitted/1', '{"kind":"recovery","source_id":"saved","host":"154a4e32b945b76a47"}', 1798200735568131, NULL, '154a4e32b945b76a47', 38, NULL, NULL, '\x29073cf24736ba9c439e26a7ae51157c07fcc1ca3550d178b149982f46f5080f', '\x55e991716a08b8c55fe4eec7e7a355d4fe3dc58f32fbcd056bb1d9b3c449a5b5');
INSERT INTO turnlog_events VALUES (58, 'session:long', 32, 'TurnInferred/1', '{"index":30,"revision":1,"role":"user","turn_id":"turn-d4336a5e67c42dd1609a","number":16,"previous_id":"turn-fac9ab2a0edcd86f5d4b"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\x3a0315f8d834577b813d921d406f5451700fa335738c75b6598b570ad371c5c1', '\xad9cac56adb9e1dd63a44d0527c258b2ccee98476bc37e4313b7fbb0d71e2492');
INSERT INTO turnlog_events VALUES (59, 'session:long', 33, 'MessageAppended/1', '{"index":31,"revision":1,"role":"assistant","turn_id":"turn-d4336a5e67c42dd1609a"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\xc9c4247d5bec0e6baf1d863b323e11df78c2740246236988379c2f439d7fb9ff', '\xb5331a09424a472d82cd8af0e6cb922c99bb93b75bee9046a8ec8a5a04dc3f73');
INSERT INTO turnlog_events VALUES (60, 'session:long', 34, 'TurnInferred/1', '{"index":32,"revision":1,"role":"user","turn_id":"turn-12f4967dcb5032a97042","number":17,"previous_id":"turn-d4336a5e67c42dd1609a"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\xf9219fc7053cef0f3690740bde06344f9125a533d9d2879be462d56b24b0cdc8', '\x21ac710f8ec9d5d926994200fb8e968c59a34f857397ce923a879a83e0f9381b');
INSERT INTO turnlog_events VALUES (61, 'session:long', 35, 'MessageAppended/1', '{"index":33,"revision":1,"role":"assistant","turn_id":"turn-12f4967dcb5032a97042"}', 1798200735414965, 1577923200000000, '154a4e32b945b76a47', 24, NULL, NULL, '\xa4b825517fe04060f1ad97f2c1bd629bfecdf5ab11cdef855bfe377fd3f27999', '\x8f87a441313d70c9b980311584cdb96cd57a9fee7228a085e9e8c9233ecb5e7b');
INSERT INTO turnlog_events VALUES (62, 'session:branch', 1, 'SessionCopied/1', '{"kind":"branch","source_id":"trip","family_id":"branch","length":5,"last_turn_id":"t1","turns":1}', 1798200735427037, NULL, '154a4e32b945b76a47', 25, NULL, NULL, NULL, '\xe26c4ffe690b7f93f9c8a6c6cf78c4b26769866d3d331d08c4f8a5e7d1947433');
INSERT INTO turnlog_events VALUES (63, 'copy:branch', 1, 'CopyCommitted/1', '{"kind":"branch","source_id":"trip","host":"154a4e32b945b76a47","turn_id":"t1"}', 1798200735427037, NULL, '154a4e32b945b76a47', 25, NULL, NULL, NULL, '\x6cf5b7a9b4afe179076e06bd44a63ef7891118ed9765b2b83722de20bcb57c99');
INSERT INTO turnlog_events VALUES (64, 'session:branch', 2, 'TranscriptRewound/1', '{"length":4,"dropped":1,"revision":1,"last_turn_id":"t1","turns":1}', 1798200735442320, NULL, '154a4e32b945b76a47', 26, NULL, NULL, NULL, '\x8ba8a69a36cf740bd838d681578c12b80734d6608888b55fe99d07ae46cb2e31');
INSERT INTO turnlog_events VALUES (65, 'root:branch', 1, 'FamilyArchived/1', '{}', 1798200735452986, NULL, '154a4e32b945b76a47', 27, NULL, NULL, NULL, '\x579a54cbeb7f004c4eac6ee14e44d64de853225a2776e687d53e2526a048b43d');
INSERT INTO turnlog_events VALUES (66, 'root:trip', 5, 'FamilyExtended/1', '{"member_id":"retry","index":2}', 1798200735457560, NULL, '154a4e32b945b76a47', 28, NULL, NULL, NULL, '\xa0589bfb738d82c3391d61a42d8fe21aed80753b966cf90b91d347ee0c98bd40');
INSERT INTO turnlog_events VALUES (67, 'session:retry', 1, 'SessionCopied/1', '{"kind":"retry","source_id":"trip","family_id":"trip","length":5,"last_turn_id":"t1","turns":1,"replaces":20}', 1798200735457560, NULL, '154a4e32b945b76a47', 28, NULL, NULL, NULL, '\x40e26da3944b59af1fea1d674c81854687af03e7dda2df5e09e1ab32096306ca');
INSERT INTO turnlog_events VALUES (68, 'copy:retry', 1, 'CopyCommitted/1', '{"kind":"retry","source_id":"trip","host":"154a4e32b945b76a47","turn_id":"t2","index":2,"replaced_input":13}', 1798200735457560, NULL, '154a4e32b945b76a47', 28, NULL, NULL, '\x5000b30def7a885939921e04475ba00e7c05240834e9547d5516ab8ec5496a43', '\x10548373a92a5b8044dd600ccbb16d004f8d3240b101e8a553ab419ac0e11b78');
INSERT INTO turnlog_events VALUES (69, 'session:retry', 2, 'RootTurnAdmitted/1', '{"index":5,"revision":1,"role":"user","turn_id":"turn-7400565346d41993a15e","number":2,"previous_id":"t1","host":"154a4e32b945b76a47","message_id":"message-03ddf071b9edf94c61e9"}', 1798200735457560, NULL, '154a4e32b945b76a47', 28, NULL, NULL, '\xc4fa9510a84f6a76b28c17f977c26f05b2722879ad551130af2eb439b435996e', '\x585150f5308878fc819ba95bdef7ed853213f181c6a9acd53999b483234bdd07');
INSERT INTO turnlog_events VALUES (70, 'session:retry', 3, 'TurnPaused/1', '{"turn_id":"turn-7400565346d41993a15e"}', 1798200735476298, NULL, '154a4e32b945b76a47', 29, NULL, NULL, NULL, '\xf64b8182623a98a41d3bb295df354a468b20c0633fdb86981b9bc60f3218a609');
INSERT INTO turnlog_events VALUES (71, 'session:retry', 4, 'TurnQueued/1', '{"turn_id":"queued"}', 1798200735483582, NULL, '154a4e32b945b76a47', 30, NULL, NULL, '\xd37cfce2a52f352ea43c578a726ab7afae239b1a3ca9f85ef28d60b224487527', '\x1d9e9a862def43046e598f710ca46ad6c10949cddf77e1a8e309f30da2b98095');
INSERT INTO turnlog_events VALUES (72, 'root:trip', 6, 'FamilyExtended/1', '{"member_id":"abandoned","index":3}', 1798200735489393, NULL, '154a4e32b945b76a47', 31, NULL, NULL, NULL, '\x6b5e5c64274517c8084f315e36a763ba29ba9730df3c2309938778fe880a0065');
INSERT INTO turnlog_events VALUES (73, 'session:abandoned', 1, 'SessionCopied/1', '{"kind":"retry","source_id":"trip","family_id":"trip","length":1,"replaces":3}', 1798200735489393, NULL, '154a4e32b945b76a47', 31, NULL, NULL, NULL, '\xb212e51ef6f7e4a456ab37f0d77abe4c26eaa082fbbe50ebba365693032ac19e');
INSERT INTO turnlog_events VALUES (74, 'copy:abandoned', 1, 'CopyCommitted/1', '{"kind":"retry","source_id":"trip","host":"154a4e32b945b76a47","turn_id":"t1","index":3,"replaced_input":3}', 1798200735489393, NULL, '154a4e32b945b76a47', 31, NULL, NULL, '\x6046ed5cabc4f18739e2d687cd02c9220eadf912de653dfda7e16aab75390f37', '\x9bafb143d99d12922abf84ea6cbc424e9d30e77d4b8639d9115099d7e106598f');
INSERT INTO turnlog_events VALUES (75, 'session:abandoned', 2, 'SessionDeleted/1', '{"abandoned":true}', 1798200735506855, NULL, '154a4e32b945b76a47', 32, NULL, NULL, NULL, '\x54c09af205f04f882bfafc5165718044901ce9f8341e98473658a66df55fd9ae');
INSERT INTO turnlog_events VALUES (76, 'root:trip', 7, 'FamilyExtended/1', '{"member_id":"draft","index":4}', 1798200735513724, NULL, '154a4e32b945b76a47', 33, NULL, NULL, NULL, '\x9f6fca70ac5872b98ded0803e56a788305fc62b8a71934a55ea4c317e499a6bc');
INSERT INTO turnlog_events VALUES (77, 'session:draft', 1, 'SessionCopied/1', '{"kind":"retry","source_id":"trip","family_id":"trip","length":5,"last_turn_id":"t1","turns":1,"replaces":20}', 1798200735513724, NULL, '154a4e32b945b76a47', 33, NULL, NULL, NULL, '\x4156ace13a62ca3e5f2e7b8127b65d4fd35a0b435bfc7769f140656142fc4139');
INSERT INTO turnlog_events VALUES (78, 'copy:draft', 1, 'CopyCommitted/1', '{"kind":"retry","source_id":"trip","host":"154a4e32b945b76a47","turn_id":"t2","index":4,"replaced_input":13}', 1798200735513724, NULL, '154a4e32b945b76a47', 33, NULL, NULL, '\xfb1b0c39be0e32b209e9dcd6b653e667d8361499d2eef22a9c4c497eb01e2b2f', '\x69858bc6a41bcfc928d3b52c37a10916d8dee00c6510a54cf4096f6e3f30b5fe');
INSERT INTO turnlog_events VALUES (79, 'session:saved', 1, 'SessionCreated/1', '{"root_id":"saved","family_id":"saved","origin":"run"}', 1798200735528024, NULL, '154a4e32b945b76a47', 34, NULL, NULL, '\x942288a7e846ab7dcccd92b181a4650ceef30a3989c8ff7def888a36c9b60fe0', '\x15621f6cdf1dee4750e083460655f3feb3dc8fb856e8516588237d64ba6bf379');
INSERT INTO turnlog_events VALUES (80, 'session:saved', 2, 'MessageAppended/1', '{"index":0,"revision":1,"role":"system","writer":"w1"}', 1798200735534641, NULL, '154a4e32b945b76a47', 35, NULL, NULL, '\xbbc350ab49dde05dbff1d3623de732e314e34b449559258015591ef866d16124', '\x9be94075232c8a6afd4c159bbe23faec83e109b4f5b28eed3833df86a48492e0');
INSERT INTO turnlog_events VALUES (81, 'session:saved', 3, 'TurnInferred/1', '{"index":1,"revision":1,"role":"user","turn_id":"turn-328a86d9e4ad111dd767","writer":"w1","number":1}', 1798200735534641, NULL, '154a4e32b945b76a47', 35, NULL, NULL, '\x1e7e0a216fc7a8f62f350703239f7bf8bbd9a24d9910e0837f01e6d3a91e9391', '\x59f21ad5762cb634b866a330739fef0ce30bb2938f3868feb96ea62fbafe3a85');
INSERT INTO turnlog_events VALUES (82, 'session:saved', 4, 'MessageAppended/1', '{"index":2,"revision":1,"role":"assistant","turn_id":"turn-328a86d9e4ad111dd767","writer":"w1"}', 1798200735534641, NULL, '154a4e32b945b76a47', 35, NULL, NULL, '\x9620901c193738fa4e2f7cc21d4ce505e095b1fa0f6c4bac5145a13fafe014e0', '\xaecb247d5ea383626fb8d0c93af25930fb465f9b5fbec3b5dcd2ff4b6338eda4');
INSERT INTO turnlog_events VALUES (83, 'session:saved', 5, 'TranscriptStamped/1', '{"revision":2,"writer":"mirror"}', 1798200735545938, NULL, '154a4e32b945b76a47', 36, NULL, NULL, '\xf11a45337c4db18930cd359c5f2cd8968d06da97401894cb31158ab71da6f01b', '\xc7628142c2a54b95ffae84dd215d6c9c288f738c87f0522feb10c52ee41db329');
INSERT INTO turnlog_events VALUES (84, 'session:saved', 6, 'TranscriptRewound/1', '{"length":1,"dropped":2,"revision":3,"dropped_input":true}', 1798200735553048, NULL, '154a4e32b945b76a47', 37, NULL, NULL, NULL, '\x39bb8453cfaf1b6e09ed52f7e2ad5a05dac185fde76854388f70bc2b4196b0cc');
INSERT INTO turnlog_events VALUES (85, 'session:saved', 7, 'LeadReplaced/1', '{"revision":3}', 1798200735553048, NULL, '154a4e32b945b76a47', 37, NULL, NULL, '\x7c34feb1138908919eb4bb3a03312656f39396f90620b9f6bde63e9ae3104919', '\x2ec577b01952df6b6a05078a0b3cf5cca3531cdf03ba7cab6b88abd1bed27950');
INSERT INTO turnlog_events VALUES (86, 'session:saved', 8, 'TurnInferred/1', '{"index":1,"revision":3,"role":"user","turn_id":"turn-432d7c9587865f0c55d4","number":1}', 1798200735553048, NULL, '154a4e32b945b76a47', 37, NULL, NULL, '\x936ed974765839517fbbea78e3d3f07ea7017a7a5507d7bd607df79ea520afd9', '\x2ea82fa180ce3b0f3978cbda55937c89d43c19447ab7e9d967977997670877d3');
INSERT INTO turnlog_events VALUES (87, 'session:saved', 9, 'MessageAppended/1', '{"index":2,"revision":3,"role":"assistant","turn_id":"turn-432d7c9587865f0c55d4","shared":82}', 1798200735553048, NULL, '154a4e32b945b76a47', 37, NULL, NULL, NULL, '\xbfe81985d0083dd6d2fb18772ed2796427873dc3eba16a01769ca94c4aebcce6');
INSERT INTO turnlog_events VALUES (88, 'session:recovered-3a8fdc9b7daf9e48ad66', 1, 'SessionCopied/1', '{"kind":"recovery","source_id":"saved","family_id":"recovered-3a8fdc9b7daf9e48ad66","length":1}', 1798200735568131, NULL, '154a4e32b945b76a47', 38, NULL, NULL, NULL, '\x5781271a2ba5b5a2bd6d691e4821d53ca00424bff460248676be9babc4466823');
INSERT INTO turnlog_events VALUES (90, 'session:recovered-3a8fdc9b7daf9e48ad66', 2, 'TurnInferred/1', '{"index":1,"revision":1,"role":"user","turn_id":"turn-8ba2525061da6763d399","number":1}', 1798200735568131, NULL, '154a4e32b945b76a47', 38, NULL, NULL, '\x1a1d24a3bc5c120f5715c613009b1ef75726ec16dbade2402e85d029512fdcc8', '\x43835bb6e839ae14c5da8401b02532cbedda721d658eedae7da9b3dd1f54756c');
INSERT INTO turnlog_events VALUES (91, 'copy:recovered-3a8fdc9b7daf9e48ad66', 2, 'CopyKept/1', '{}', 1798200735584451, NULL, '154a4e32b945b76a47', 39, NULL, NULL, NULL, '\xbfa2cdace909349c32249086088dbd3d137bf92443eb0b1aa0aa9cf4edd4e204');
INSERT INTO turnlog_events VALUES (92, 'session:recovered-753e93af85cb8c2ecdd8', 1, 'SessionCopied/1', '{"kind":"recovery","source_id":"saved","family_id":"recovered-753e93af85cb8c2ecdd8","length":1}', 1798200735593107, NULL, '154a4e32b945b76a47', 40, NULL, NULL, NULL, '\x52b65414b478bee010914f3c63bc6bffd812ff41d8abbb1de2ec1cbe950485e7');
INSERT INTO turnlog_events VALUES (93, 'copy:recovered-753e93af85cb8c2ecdd8', 1, 'CopyCommitted/1', '{"kind":"recovery","source_id":"saved","host":"154a4e32b945b76a47"}', 1798200735593107, NULL, '154a4e32b945b76a47', 40, NULL, NULL, '\xf8b81e0063f2e0114965d9b576b309dc596bcaeb036c06dbd770e13a504a52eb', '\x5aef664a2294e0c27e3fa73e8f1b8065e520109f550d0ba90a50a15dc5f8cba0');
INSERT INTO turnlog_events VALUES (94, 'session:recovered-753e93af85cb8c2ecdd8', 2, 'TurnInferred/1', '{"index":1,"revision":1,"role":"user","turn_id":"turn-ba280b993eb1bf5c97ce","number":1}', 1798200735593107, NULL, '154a4e32b945b76a47', 40, NULL, NULL, '\xfe05d376b993399f6351fece0d997ff445136c642b68e89d427f11cd886cbc8a', '\x34318098b29021d7231476357312d63e049c67fa4f49b03f6dc1d01940741f0f');
INSERT INTO turnlog_events VALUES (95, 'session:redacted', 1, 'SessionCreated/1', '{"root_id":"redacted","family_id":"redacted","origin":"run"}', 1798200735610632, NULL, '154a4e32b945b76a47', 41, NULL, NULL, '\xc318ad666138e95e5d52dd840721ef827b899a860b34420cc3ff0d2cf396f823', '\x2f0d1aeed6aa501b33fd7dbe098b16433608b4a9a12e191681dab5130bb4a4da');
INSERT INTO turnlog_events VALUES (96, 'session:redacted', 2, 'RootTurnAdmitted/1', '{"index":0,"revision":1,"role":"user","turn_id":"t1","number":1,"host":"154a4e32b945b76a47"}', 1798200735619961, NULL, '154a4e32b945b76a47', 42, NULL, NULL, '\x87d5e258ff025dea76abf68188f5160c0b3fbace212da1981b03f510b81b0e7e', '\x8de3b766f38b7fe0a8d03afe8e7a777bf31133ae9969d6e07fc72be95213cd5d');
INSERT INTO turnlog_events VALUES (97, 'session:redacted', 3, 'MessageAppended/1', '{"index":1,"revision":2,"role":"assistant","turn_id":"t1","calls":["pay"]}', 1798200735631779, NULL, '154a4e32b945b76a47', 43, NULL, NULL, '\xa978b34581c5c8948c77ff2c723786eedd19f330eb823888846047252629c61b', '\x376f3c59226455a7d8989cce229686b9b6a99878f8ef50b17e337da70f8580bf');
INSERT INTO turnlog_events VALUES (98, 'session:redacted', 4, 'TurnEnded/1', '{"turn_id":"t1","status":"failed"}', 1798200735640951, NULL, '154a4e32b945b76a47', 44, NULL, NULL, NULL, '\x037909147e6fb79e020ba819887c8787fa9d00153c8cdbca7bd5259924350389');
INSERT INTO turnlog_events VALUES (99, 'session:redacted', 5, 'TranscriptRewound/1', '{"length":0,"dropped":2,"revision":3,"dropped_input":true}', 1798200735653103, NULL, '154a4e32b945b76a47', 45, NULL, NULL, NULL, '\x3ad693a903244290782bbb8ba076655b54b0e2d7a588829ee4db2ad09c5958b2');
INSERT INTO turnlog_events VALUES (100, 'session:redacted', 6, 'TurnInferred/1', '{"index":0,"revision":3,"role":"user","turn_id":"turn-c8e9ddba8e5f75128f96","number":1}', 1798200735653103, NULL, '154a4e32b945b76a47', 45, NULL, NULL, '\x7e4a4cc3f685b2ee563f01181e784dcee2cd499a2b44a57f29f6fa913ba69ef2', '\x302632f17036290b7a6f8f863dbb4ca153298539723e38365b58131fa1207c0a');
INSERT INTO turnlog_events VALUES (101, 'session:redacted', 7, 'MessageAppended/1', '{"index":1,"revision":3,"role":"assistant","turn_id":"turn-c8e9ddba8e5f75128f96","calls":["pay"],"unsettled":["pay"],"shared":97}', 1798200735653103, NULL, '154a4e32b945b76a47', 45, NULL, NULL, NULL, '\xf50ede690e6c3fd394e8e15fddd2a94a5db14acc85d629c047c30f9f6b6e605a');
INSERT INTO turnlog_events VALUES (102, 'session:saved', 10, 'SubmissionBegun/1', '{"submission_id":"accepted","revision":1,"host":"154a4e32b945b76a47"}', 1798200735671790, NULL, '154a4e32b945b76a47', 47, NULL, NULL, NULL, '\xcdd450f13dd38f5c2350e360f97668c85e7fb179b8168f97bd06baf6b497d9f6');
INSERT INTO turnlog_events VALUES (103, 'session:saved', 11, 'SubmissionSettled/1', '{"submission_id":"accepted","accepted":true}', 1798200735684943, NULL, '154a4e32b945b76a47', 48, NULL, NULL, NULL, '\xed4296fba66bb613702308733a4079fb1f59adc664e081bd735c079ee9653ffc');
INSERT INTO turnlog_events VALUES (104, 'session:saved', 12, 'SubmissionBegun/1', '{"submission_id":"unknown","revision":3,"host":"154a4e32b945b76a47"}', 1798200735701067, NULL, '154a4e32b945b76a47', 51, NULL, NULL, NULL, '\xe00f2b79f2baa316e6313bccd7c70408dcecf46527f2b2047de0739e3f84e49b');
INSERT INTO turnlog_events VALUES (105, 'workspace:/', 1, 'WorkspaceRegistered/1', '{}', 1798200735709075, NULL, '154a4e32b945b76a47', 52, NULL, NULL, NULL, '\xa4c5cd4c40d52f5fe77a68d430fc0b95a2c1343874edd15c9f33d29bfcd65a90');
INSERT INTO turnlog_events VALUES (106, 'workspace:/merged', 1, 'WorkspaceRegistered/1', '{}', 1798200735716905, NULL, '154a4e32b945b76a47', 53, NULL, NULL, NULL, '\x95bbda5aeef3571d404154fcf38da6bc77a51f833c5a9e3e95e76372734e6d0f');
INSERT INTO turnlog_events VALUES (107, 'workspace:/removed', 1, 'WorkspaceRegistered/1', '{}', 1798200735724760, NULL, '154a4e32b945b76a47', 54, NULL, NULL, NULL, '\x4cd7584459046b1303ffb28a82ef087a4f3cd983332b714e51ecb9e810190228');
INSERT INTO turnlog_events VALUES (108, 'workspace:/merged', 2, 'WorkspaceMerged/1', '{"into":"/"}', 1798200735733060, NULL, '154a4e32b945b76a47', 55, NULL, NULL, NULL, '\x8edb22c8cb7f07b5655e684894233df6794f0a146d92849171f16aedc022d9fa');
INSERT INTO turnlog_events VALUES (109, 'workspace:/removed', 2, 'WorkspaceRemoved/1', '{}', 1798200735741007, NULL, '154a4e32b945b76a47', 56, NULL, NULL, NULL, '\x26a3ef606d70948e5308c820b5a4bcba06754dc68dfcabf9235bc558bf651266');
INSERT INTO turnlog_events VALUES (110, 'creation:ready', 1, 'CreationReserved/1', '{"session_id":"session-02df7bc0d2e2061c04de","topic_id":"topic-ddc89f70c38df22b7b77","directory":"/merged","host":"154a4e32b945b76a47"}', 1798200735748310, NULL, '154a4e32b945b76a47', 57, NULL, NULL, '\x62576041140790899eb8adbc7e582e9b2c90f192edc013e9ec87a117f5a89aee', '\x46a90471272f418484f0e229077d5d0d147f6d4d3302ee9e1c203ae51fbde999');
INSERT INTO turnlog_events VALUES (111, 'session:session-02df7bc0d2e2061c04de', 1, 'SessionCreated/1', '{"root_id":"session-02df7bc0d2e2061c04de","family_id":"session-02df7bc0d2e2061c04de","origin":"run","workspace":"/","ready":false}', 1798200735756996, NULL, '154a4e32b945b76a47', 58, NULL, NULL, '\xfb4472950f60c1ecf63cf724bb225b19dfd8ba85975b8d6ab35109743aed7c8e', '\x64ce8b7e2a3521b77dfe8abb153c7d0a8956705e6082e7620801cd605859c8da');
INSERT INTO turnlog_events VALUES (112, 'creation:ready', 2, 'CreationStarted/1', '{"host":"154a4e32b945b76a47"}', 1798200735756996, NULL, '154a4e32b945b76a47', 58, NULL, NULL, NULL, '\xd9480e72050e32946cc76183f23e2e2bd7b8bebed0b134881c9b224788e63b89');
INSERT INTO turnlog_events VALUES (113, 'session:session-02df7bc0d2e2061c04de', 2, 'SessionReadied/1', '{}', 1798200735772589, NULL, '154a4e32b945b76a47', 59, NULL, NULL, NULL, '\xa3578dc89d5d602a24de927b815fa394c50aadf135bc70c25e584fd02cc82ae6');
INSERT INTO turnlog_events VALUES (114, 'creation:ready', 3, 'CreationPublished/1', '{}', 1798200735772589, NULL, '154a4e32b945b76a47', 59, NULL, NULL, NULL, '\x61b3c99b3d13cbbfe0c3194e56c557b29794f721c2e52d1bbf914da6344b9d42');
INSERT INTO turnlog_events VALUES (115, 'creation:unfinished', 1, 'CreationReserved/1', '{"session_id":"session-b42f256d4c59dc7195d6","topic_id":"topic-9eba20681b3d117f5f82","directory":"/","host":"154a4e32b945b76a47"}', 1798200735780576, NULL, '154a4e32b945b76a47', 60, NULL, NULL, '\x83211feca9cd7a7f3e36e6659a8cf24b6d3160c645cf70a8275c36a2a39cb0e4', '\x412fbf3b8f80312e0b209e02e159891b716b35929a34f88a13d6e7752ca14f83');
INSERT INTO turnlog_events VALUES (116, 'session:session-b42f256d4c59dc7195d6', 1, 'SessionCreated/1', '{"root_id":"session-b42f256d4c59dc7195d6","family_id":"session-b42f256d4c59dc7195d6","origin":"run","workspace":"/","ready":false}', 1798200735786457, NULL, '154a4e32b945b76a47', 61, NULL, NULL, '\xb9527d4abc284f752b590c84117ed58c6219d1888bcfb82e0d63134eec42521c', '\x04b60164fcf34c9604d4b0374453fa8c54735017ed2f99d498165febb2342c41');
INSERT INTO turnlog_events VALUES (117, 'creation:unfinished', 2, 'CreationStarted/1', '{"host":"154a4e32b945b76a47"}', 1798200735786457, NULL, '154a4e32b945b76a47', 61, NULL, NULL, NULL, '\x43534dafcfa61ec5ba918280e9a922fe7d34932e7507ceaab2a0e7d57083777d');
INSERT INTO turnlog_events VALUES (118, 'creation:unfinished', 3, 'CreationReleased/1', '{}', 1798200735796885, NULL, '154a4e32b945b76a47', 62, NULL, NULL, NULL, '\x22ad2edc0fdfce47c85bf8db2c603f58fc13df857248b1d399923abf238e86dd');
INSERT INTO turnlog_events VALUES (119, 'creation:failed', 1, 'CreationReserved/1', '{"session_id":"session-82202b01f25484b4eee5","topic_id":"topic-026597f99f76b39b3262","directory":"/removed","host":"154a4e32b945b76a47"}', 1798200735800669, NULL, '154a4e32b945b76a47', 63, NULL, NULL, '\x848c9e4e6ff4374d6fce8a574e98b3aa5ece3d157cd4798ed575c93d43a37ac1', '\x39a34112e5c4aef623c61ea7273c45c504200eaf9fbedbb07acbba496c889fd7');
INSERT INTO turnlog_events VALUES (120, 'creation:failed', 2, 'CreationFailed/1', '{"failure":"workspace_removed"}', 1798200735800669, NULL, '154a4e32b945b76a47', 63, NULL, NULL, NULL, '\xcfde3b0570075ef01b602fcc5fea2b4fe92a79d8fed7b2ae666d9f1e60fa9806');
INSERT INTO turnlog_events VALUES (121, 'creation:dismissed', 1, 'CreationReserved/1', '{"session_id":"session-bfae5d5745d83f666d4a","topic_id":"topic-5b4b325c850f8513b895","directory":"/removed","host":"154a4e32b945b76a47"}', 1798200735808284, NULL, '154a4e32b945b76a47', 64, NULL, NULL, '\xfda03d4232d06bea58929b0fdd7fe383da8cfca40b2d33805cda575312c3b53d', '\x44b3855d615de5a414dcef35ac614dedaa82ef074e2644792d6ff58eb6a01a33');
INSERT INTO turnlog_events VALUES (122, 'creation:dismissed', 2, 'CreationFailed/1', '{"failure":"workspace_removed"}', 1798200735808284, NULL, '154a4e32b945b76a47', 64, NULL, NULL, NULL, '\x1905ac0049e08f7bc30bad6d0ecd69e8a2bf2aec526fda191f024fd372d72fa2');
INSERT INTO turnlog_events VALUES (123, 'creation:dismissed', 3, 'CreationDismissed/1', '{}', 1798200735812806, NULL, '154a4e32b945b76a47', 65, NULL, NULL, NULL, '\xbfd8094c5307c7ce78f96953c4807d6d9b1c2588674df4243ad1a1c8afa6cd66');
INSERT INTO turnlog_events VALUES (124, 'session:forgotten', 1, 'SessionCreated/1', '{"root_id":"forgotten","family_id":"forgotten","origin":"run"}', 1798200735816475, NULL, '154a4e32b945b76a47', 66, NULL, NULL, '\xb054fe4972efd90ab3dec0f6ca072be30cfb6255e03c50fa435e6525d907cae2', '\x09fe2f683b1cd718a8b263059cd5fbe5d129a57f3d879f1dcf5bba5da9ccd8e7');
INSERT INTO turnlog_events VALUES (125, 'session:forgotten', 2, 'TurnInferred/1', '{"index":0,"revision":1,"role":"user","turn_id":"t1","number":1}', 1798200735823418, NULL, '154a4e32b945b76a47', 67, NULL, NULL, '\xfb33f838c4433e0ea4ef80ad57b5402bf1f05cf92a2ec91c959c9b8231cbdc80', '\x6b3a701ba98573085b2fa551ab9538e462e00a9d60343400747c7defcc9c7097');
INSERT INTO turnlog_events VALUES (126, 'session:forgotten', 3, 'MessageAppended/1', '{"index":1,"revision":1,"role":"assistant","turn_id":"t1"}', 1798200735823418, NULL, '154a4e32b945b76a47', 67, NULL, NULL, '\x45b6332294dbfe438ffce21c3e831311c5ba1b005a4714cd68b6c97772267e8b', '\xb68ca33114f125c150279ba805d09038d1f6222dac0f73b340795e70ea8e8db0');
INSERT INTO turnlog_events VALUES (127, 'session:forgotten', 4, 'TurnInferred/1', '{"index":2,"revision":2,"role":"user","turn_id":"t2","number":2,"previous_id":"t1"}', 1798200735830507, NULL, '154a4e32b945b76a47', 68, NULL, NULL, '\xe986eaa940078eea50b7e3f89789ec88fb28428eefbc20eda8d51266b9b583aa', '\xe90eed53d56c0fec611dd3625003f966a354d91077968c3c870270f3f1affedd');
INSERT INTO turnlog_events VALUES (128, 'session:survivor', 1, 'SessionCopied/1', '{"kind":"branch","source_id":"forgotten","family_id":"survivor","length":2,"last_turn_id":"t1","turns":1,"extensible":true}', 1798200735836663, NULL, '154a4e32b945b76a47', 69, NULL, NULL, NULL, '\xfaaf5a4e8ae8b35cee5ac67a233eb281589864b5258ecef32e986c44441fc3c3');
INSERT INTO turnlog_events VALUES (129, 'copy:survivor', 1, 'CopyCommitted/1', '{"kind":"branch","source_id":"forgotten","host":"154a4e32b945b76a47","turn_id":"t1"}', 1798200735836663, NULL, '154a4e32b945b76a47', 69, NULL, NULL, NULL, '\x83e4ff7a2ac36a3055a5828a76d3ff6745ae3f9bef07ac54ecfaf4219de26faa');
INSERT INTO turnlog_events VALUES (130, 'session:forgotten', 5, 'SessionDeleted/1', '{}', 1798200735852992, NULL, '154a4e32b945b76a47', 70, NULL, NULL, NULL, '\x9257eafcb4685b67e85f2760422af2e1ea0ab617c1d8116363f0ff9c1dd024e9');
INSERT INTO turnlog_events VALUES (131, 'session:forgotten', 6, 'SessionPurged/1', '{}', 1798200735852992, NULL, '154a4e32b945b76a47', 70, NULL, NULL, NULL, '\x4d2c64e15f2ceed83f6fda8d2352a92eaa9879402fc2479f88c7c56650341bef');
INSERT INTO turnlog_events VALUES (132, 'session:forgotten', 7, 'TextErased/1', '{"positions":[124,127]}', 1798200735852992, NULL, '154a4e32b945b76a47', 70, NULL, NULL, NULL, '\xcfb17a0fcee83ebdff9950488c265697c5b16b6fca1b24e4acd53268d6ac16a2');
INSERT INTO turnlog_families VALUES ('long', 'long', 61, 1577923200000000, 1, 0, 27, NULL, NULL);
INSERT INTO turnlog_families VALUES ('branch', 'branch', 64, 1798200735442320, 1, 1, 24, 'u1', NULL);
INSERT INTO turnlog_families VALUES ('trip', 'retry', 71, 1798200735483582, 1, 0, 24, 'u1', NULL);
INSERT INTO turnlog_families VALUES ('saved', 'saved', 87, 1798200735553048, 1, 0, 79, NULL, NULL);
INSERT INTO turnlog_families VALUES ('recovered-3a8fdc9b7daf9e48ad66', 'recovered-3a8fdc9b7daf9e48ad66', 90, 1798200735568131, 1, 0, 79, NULL, NULL);
INSERT INTO turnlog_families VALUES ('recovered-753e93af85cb8c2ecdd8', 'recovered-753e93af85cb8c2ecdd8', 94, 1798200735593107, 0, 0, 79, NULL, NULL);
INSERT INTO turnlog_families VALUES ('redacted', 'redacted', 101, 1798200735653103, 1, 0, 95, NULL, NULL);
INSERT INTO turnlog_families VALUES ('session-02df7bc0d2e2061c04de', 'session-02df7bc0d2e2061c04de', 111, 1798200735756996, 1, 0, 111, NULL, '/');
INSERT INTO turnlog_families VALUES ('session-b42f256d4c59dc7195d6', 'session-b42f256d4c59dc7195d6', 116, 1798200735786457, 1, 0, 116, NULL, '/');
INSERT INTO turnlog_families VALUES ('survivor', 'survivor', 128, 1798200735836663, 1, 0, 124, NULL, NULL);
INSERT INTO turnlog_head VALUES (1, 1, 132, 1798200735852992, 0);
INSERT INTO turnlog_inputs VALUES ('saved', 'current', 3, '{"text":"unsent"}', 4, 'current-e9a15f676060e96bf139 current-d02a11eb3833252992bf');
INSERT INTO turnlog_inputs VALUES ('saved', 'conflict-cbb317532782937ad1e4', 2, '{"text":"in conflict"}', 0, '');
INSERT INTO turnlog_inputs VALUES ('saved', 'receipts', 0, NULL, 0, 'attempt-1bbc2ff93e78a9356bea=1:1: attempt-44ffc10eca2b65f53afb=1:3: attempt-43f9f0a006865e64d9ca=0:3:conflict-cbb317532782937ad1e4');
INSERT INTO turnlog_inputs VALUES ('saved', 'sending', 3, '{"text":"unsent"}', 0, '');
INSERT INTO turnlog_messages VALUES (1, 0, 2, 'system', 1798200735197507);
INSERT INTO turnlog_messages VALUES (1, 1, 3, 'user', 1798200735210403);
INSERT INTO turnlog_messages VALUES (4, 0, 5, 'user', 1798200735258082);
INSERT INTO turnlog_messages VALUES (1, 2, 10, 'assistant', 1798200735286703);
INSERT INTO turnlog_messages VALUES (1, 3, 11, 'tool', 1798200735286703);
INSERT INTO turnlog_messages VALUES (1, 4, 12, 'other', 1798200735286703);
INSERT INTO turnlog_messages VALUES (1, 5, 13, 'user', 1798200735325891);
INSERT INTO turnlog_messages VALUES (27, 0, 28, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 1, 29, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 2, 30, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 3, 31, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 4, 32, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 5, 33, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 6, 34, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 7, 35, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 8, 36, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 9, 37, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 10, 38, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 11, 39, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 12, 40, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 13, 41, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 14, 42, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 15, 43, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 16, 44, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 17, 45, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 18, 46, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 19, 47, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 20, 48, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 21, 49, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 22, 50, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 23, 51, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 24, 52, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 25, 53, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 26, 54, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 27, 55, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 28, 56, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 29, 57, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 30, 58, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 31, 59, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 32, 60, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 33, 61, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (67, 5, 69, 'user', 1798200735457560);
INSERT INTO turnlog_messages VALUES (79, 0, 80, 'system', 1798200735534641);
INSERT INTO turnlog_messages VALUES (79, 1, 81, 'user', 1798200735534641);
INSERT INTO turnlog_messages VALUES (79, 2, 82, 'assistant', 1798200735534641);
INSERT INTO turnlog_messages VALUES (84, 1, 86, 'user', 1798200735553048);
INSERT INTO turnlog_messages VALUES (84, 2, 82, 'assistant', 1798200735553048);
INSERT INTO turnlog_messages VALUES (88, 1, 90, 'user', 1798200735568131);
INSERT INTO turnlog_messages VALUES (92, 1, 94, 'user', 1798200735593107);
INSERT INTO turnlog_messages VALUES (95, 0, 96, 'user', 1798200735619961);
INSERT INTO turnlog_messages VALUES (95, 1, 97, 'assistant', 1798200735631779);
INSERT INTO turnlog_messages VALUES (99, 0, 100, 'user', 1798200735653103);
INSERT INTO turnlog_messages VALUES (99, 1, 97, 'assistant', 1798200735653103);
INSERT INTO turnlog_messages VALUES (124, 0, 125, 'user', 1798200735823418);
INSERT INTO turnlog_messages VALUES (124, 1, 126, 'assistant', 1798200735823418);
INSERT INTO turnlog_messages VALUES (124, 2, 127, 'user', 1798200735830507);
INSERT INTO turnlog_segments VALUES (1, 'trip', NULL, 0, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (4, 'scout', NULL, 0, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (27, 'long', NULL, 0, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (62, 'branch', 1, 5, 0, NULL, 22);
INSERT INTO turnlog_segments VALUES (64, 'branch', 1, 4, 1, NULL, NULL);
INSERT INTO turnlog_segments VALUES (67, 'retry', 1, 5, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (73, 'abandoned', 1, 1, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (77, 'draft', 1, 5, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (79, 'saved', NULL, 0, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (84, 'saved', 79, 1, 3, NULL, NULL);
INSERT INTO turnlog_segments VALUES (88, 'recovered-3a8fdc9b7daf9e48ad66', 79, 1, 0, 85, NULL);
INSERT INTO turnlog_segments VALUES (92, 'recovered-753e93af85cb8c2ecdd8', 79, 1, 0, 85, NULL);
INSERT INTO turnlog_segments VALUES (95, 'redacted', NULL, 0, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (99, 'redacted', NULL, 0, 3, NULL, NULL);
INSERT INTO turnlog_segments VALUES (111, 'session-02df7bc0d2e2061c04de', NULL, 0, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (116, 'session-b42f256d4c59dc7195d6', NULL, 0, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (124, 'forgotten', NULL, 0, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (128, 'survivor', 124, 2, 0, NULL, NULL);
INSERT INTO turnlog_sessions VALUES ('scout', 'stored', 0, 1, 3, 'trip', 'trip', 'trip', 't1', 'scout', 'u1', 'run', NULL, 4, 1798200735248877, 1798200735275057, 4, 1, 4, 1, 1, NULL, NULL, 0, 5, NULL, 1, 't1', NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('unstored', 'bound', 0, 1, 1, 'trip', 'trip', NULL, NULL, NULL, NULL, NULL, NULL, 8, 1798200735281151, 1798200735281151, NULL, 0, NULL, 0, 0, NULL, NULL, 0, NULL, NULL, 0, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('redacted', 'stored', 0, 1, 7, 'redacted', 'redacted', NULL, NULL, NULL, NULL, 'run', NULL, 95, 1798200735610632, 1798200735653103, 95, 3, 99, 2, 3, NULL, NULL, 0, 100, NULL, 1, 'turn-c8e9ddba8e5f75128f96', NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('saved', 'stored', 0, 1, 12, 'saved', 'saved', NULL, NULL, NULL, NULL, 'run', NULL, 79, 1798200735528024, 1798200735701067, 79, 4, 84, 3, 3, NULL, 85, 1, 82, NULL, 1, 'turn-432d7c9587865f0c55d4', NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('session-02df7bc0d2e2061c04de', 'stored', 0, 1, 2, 'session-02df7bc0d2e2061c04de', 'session-02df7bc0d2e2061c04de', NULL, NULL, NULL, NULL, 'run', '/', 111, 1798200735756996, 1798200735772589, 111, 0, 111, 0, 0, NULL, NULL, 0, NULL, NULL, 0, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('session-b42f256d4c59dc7195d6', 'stored', 0, 0, 1, 'session-b42f256d4c59dc7195d6', 'session-b42f256d4c59dc7195d6', NULL, NULL, NULL, NULL, 'run', '/', 116, 1798200735786457, 1798200735786457, 116, 0, 116, 0, 0, NULL, NULL, 0, NULL, NULL, 0, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('trip', 'stored', 0, 1, 18, 'trip', 'trip', NULL, NULL, NULL, 'u1', 'run', NULL, 1, 1798200735169221, 1798200735393300, 24, 3, 1, 6, 4, NULL, NULL, 1, 13, 22, 2, 't2', NULL, NULL, 0, '{"tokens":12}');
INSERT INTO turnlog_sessions VALUES ('long', 'stored', 0, 1, 35, 'long', 'long', NULL, NULL, NULL, NULL, 'import', NULL, 27, 1577923200000000, 1577923200000000, 27, 17, 27, 34, 1, NULL, NULL, 0, 61, NULL, 17, 'turn-12f4967dcb5032a97042', NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('branch', 'stored', 0, 1, 2, 'branch', 'branch', NULL, NULL, NULL, 'u1', 'run', NULL, 62, 1798200735427037, 1798200735442320, 24, 0, 64, 4, 1, NULL, NULL, 1, 10, NULL, 1, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('survivor', 'stored', 0, 1, 1, 'survivor', 'survivor', NULL, NULL, NULL, NULL, 'run', NULL, 128, 1798200735836663, 1798200735836663, 124, 0, 128, 2, 0, NULL, NULL, 0, 126, NULL, 1, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('retry', 'stored', 0, 1, 4, 'retry', 'trip', NULL, NULL, NULL, 'u1', 'run', NULL, 67, 1798200735457560, 1798200735483582, 24, 2, 67, 6, 1, NULL, NULL, 1, 69, NULL, 2, 'turn-7400565346d41993a15e', 'turn-7400565346d41993a15e', 5, 1, '{}');
INSERT INTO turnlog_sessions VALUES ('abandoned', 'abandoned', 0, 1, 2, 'abandoned', 'trip', NULL, NULL, NULL, 'u1', 'run', NULL, 73, 1798200735489393, 1798200735506855, 24, 0, 73, 1, 0, NULL, NULL, 1, NULL, NULL, 0, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('draft', 'draft', 0, 1, 1, 'draft', 'trip', NULL, NULL, NULL, 'u1', 'run', NULL, 77, 1798200735513724, 1798200735513724, 24, 0, 77, 5, 0, NULL, NULL, 1, 10, NULL, 1, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('forgotten', 'deleted', 1, 1, 7, 'forgotten', 'forgotten', NULL, NULL, NULL, NULL, 'run', NULL, 124, 1798200735816475, 1798200735852992, 124, 2, 124, 3, 2, NULL, NULL, 0, 127, NULL, 2, 't2', NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('recovered-3a8fdc9b7daf9e48ad66', 'stored', 0, 1, 2, 'recovered-3a8fdc9b7daf9e48ad66', 'recovered-3a8fdc9b7daf9e48ad66', NULL, NULL, NULL, NULL, 'run', NULL, 88, 1798200735568131, 1798200735568131, 79, 1, 88, 2, 1, NULL, 85, 1, 90, NULL, 1, 'turn-8ba2525061da6763d399', NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('recovered-753e93af85cb8c2ecdd8', 'stored', 0, 1, 2, 'recovered-753e93af85cb8c2ecdd8', 'recovered-753e93af85cb8c2ecdd8', NULL, NULL, NULL, NULL, 'run', NULL, 92, 1798200735593107, 1798200735593107, 79, 1, 92, 2, 1, NULL, 85, 1, 94, NULL, 1, 'turn-ba280b993eb1bf5c97ce', NULL, NULL, 0, '{}');
INSERT INTO turnlog_snapshots VALUES ('session:long', 35, 'Snapshot/1', '{"state":{"id":"long","version":35,"presence":"stored","root_id":"long","family_id":"long","length":34,"revision":1,"last_turn_id":"turn-12f4967dcb5032a97042","turns":17,"extensible":true,"heard":17}}');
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
INSERT INTO turnlog_spans VALUES (124, 't2', 2, 3, 1);
INSERT INTO turnlog_submissions VALUES ('saved', 'accepted', 1, 'accepted', '154a4e32b945b76a47');
INSERT INTO turnlog_submissions VALUES ('saved', 'unknown', 3, 'pending', '154a4e32b945b76a47');
INSERT INTO turnlog_summaries VALUES (22, 'trip', 't1', 5, 1, NULL);
INSERT INTO turnlog_thoughts VALUES ('scout', 'scout', 6, 'cfg:0', 1);
INSERT INTO turnlog_thoughts VALUES ('unstored', 'scout', 9, 'extra:0', 1);
INSERT INTO turnlog_turns VALUES ('scout', 't1', 'completed', 5, 5, NULL, 1, NULL, NULL, 0, NULL, NULL, 1798200735258082, 1798200735275057);
INSERT INTO turnlog_turns VALUES ('trip', 't3', 'cancelled', 14, 14, NULL, NULL, NULL, NULL, 0, NULL, NULL, 1798200735299152, 1798200735304412);
INSERT INTO turnlog_turns VALUES ('trip', 't1', 'failed', 3, 3, 'm1', 1, NULL, 't2', 0, 18, '{"tokens":12}', 1798200735210403, 1798200735325891);
INSERT INTO turnlog_turns VALUES ('trip', 't2', 'completed', 20, 13, NULL, 2, 't1', NULL, 0, NULL, NULL, 1798200735325891, 1798200735378405);
INSERT INTO turnlog_turns VALUES ('long', 'turn-57c6c75fd2a6f27b77dd', 'completed', 28, 28, NULL, 1, NULL, NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-f8a52d688f32ce97392a', 'completed', 30, 30, NULL, 2, 'turn-57c6c75fd2a6f27b77dd', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-9bcb65155c96230ee255', 'completed', 32, 32, NULL, 3, 'turn-f8a52d688f32ce97392a', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-20d1e1d6c7bde042e1b5', 'completed', 34, 34, NULL, 4, 'turn-9bcb65155c96230ee255', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-71498a1bf6f1c9d7d63b', 'completed', 36, 36, NULL, 5, 'turn-20d1e1d6c7bde042e1b5', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-d550af86c27b2493f93e', 'completed', 38, 38, NULL, 6, 'turn-71498a1bf6f1c9d7d63b', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-188aa72a996f80b3cda6', 'completed', 40, 40, NULL, 7, 'turn-d550af86c27b2493f93e', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-facb4ec7b7635ecbe7a2', 'completed', 42, 42, NULL, 8, 'turn-188aa72a996f80b3cda6', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-5be3747eaedada774fca', 'completed', 44, 44, NULL, 9, 'turn-facb4ec7b7635ecbe7a2', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-e636ad1f61cc5ae8cd7c', 'completed', 46, 46, NULL, 10, 'turn-5be3747eaedada774fca', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-ee8bcb592d60dc4ff876', 'completed', 48, 48, NULL, 11, 'turn-e636ad1f61cc5ae8cd7c', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-8c62edbdeed9d3be639a', 'completed', 50, 50, NULL, 12, 'turn-ee8bcb592d60dc4ff876', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-a052ea9b21f39fc4a3c9', 'completed', 52, 52, NULL, 13, 'turn-8c62edbdeed9d3be639a', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-ad9b6e8c33e96a44cc59', 'completed', 54, 54, NULL, 14, 'turn-a052ea9b21f39fc4a3c9', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-fac9ab2a0edcd86f5d4b', 'completed', 56, 56, NULL, 15, 'turn-ad9b6e8c33e96a44cc59', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-d4336a5e67c42dd1609a', 'completed', 58, 58, NULL, 16, 'turn-fac9ab2a0edcd86f5d4b', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-12f4967dcb5032a97042', 'completed', 60, 60, NULL, 17, 'turn-d4336a5e67c42dd1609a', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('retry', 'turn-7400565346d41993a15e', 'waiting', 69, 69, 'message-03ddf071b9edf94c61e9', 2, 't1', NULL, 0, NULL, NULL, 1798200735457560, NULL);
INSERT INTO turnlog_turns VALUES ('retry', 'queued', 'queued', 71, 71, NULL, NULL, NULL, NULL, 0, NULL, NULL, 1798200735483582, NULL);
INSERT INTO turnlog_turns VALUES ('saved', 'turn-328a86d9e4ad111dd767', 'completed', 81, 81, NULL, 1, NULL, NULL, 1, NULL, NULL, 1798200735534641, NULL);
INSERT INTO turnlog_turns VALUES ('saved', 'turn-432d7c9587865f0c55d4', 'completed', 86, 86, NULL, 1, NULL, NULL, 1, NULL, NULL, 1798200735553048, NULL);
INSERT INTO turnlog_turns VALUES ('recovered-3a8fdc9b7daf9e48ad66', 'turn-8ba2525061da6763d399', 'completed', 90, 90, NULL, 1, NULL, NULL, 1, NULL, NULL, 1798200735568131, NULL);
INSERT INTO turnlog_turns VALUES ('recovered-753e93af85cb8c2ecdd8', 'turn-ba280b993eb1bf5c97ce', 'completed', 94, 94, NULL, 1, NULL, NULL, 1, NULL, NULL, 1798200735593107, NULL);
INSERT INTO turnlog_turns VALUES ('redacted', 't1', 'failed', 96, 96, NULL, 1, NULL, NULL, 0, NULL, NULL, 1798200735619961, 1798200735640951);
INSERT INTO turnlog_turns VALUES ('redacted', 'turn-c8e9ddba8e5f75128f96', 'completed', 100, 100, NULL, 1, NULL, NULL, 1, NULL, NULL, 1798200735653103, NULL);
INSERT INTO turnlog_turns VALUES ('forgotten', 't1', 'completed', 125, 125, NULL, 1, NULL, NULL, 1, NULL, NULL, 1798200735823418, NULL);
INSERT INTO turnlog_turns VALUES ('forgotten', 't2', 'completed', 127, 127, NULL, 2, 't1', NULL, 1, NULL, NULL, 1798200735830507, NULL);
INSERT INTO turnlog_unfinished VALUES ('retry', 'stalled_queue', 'queued', 0, NULL, NULL, NULL, 71);
INSERT INTO turnlog_unfinished VALUES ('draft', 'draft_copy', 'draft', 0, '154a4e32b945b76a47', NULL, NULL, 78);
INSERT INTO turnlog_unfinished VALUES ('recovered-753e93af85cb8c2ecdd8', 'recovery_branch', 'recovered-753e93af85cb8c2ecdd8', 0, NULL, NULL, NULL, 93);
INSERT INTO turnlog_unfinished VALUES ('redacted', 'unknown_tool_call', 'pay', 0, NULL, 'turn-c8e9ddba8e5f75128f96', 1, 101);
INSERT INTO turnlog_unfinished VALUES ('saved', 'unknown_submission', 'unknown', 0, '154a4e32b945b76a47', NULL, NULL, 104);
INSERT INTO turnlog_unfinished VALUES ('session-b42f256d4c59dc7195d6', 'unfinished_creation', 'unfinished', 0, NULL, NULL, NULL, 118);
INSERT INTO turnlog_unfinished VALUES ('session-82202b01f25484b4eee5', 'failed_creation', 'failed', 0, NULL, NULL, NULL, 120);
INSERT INTO turnlog_workspaces VALUES ('/', NULL, 0);
INSERT INTO turnlog_workspaces VALUES ('/merged', '/', 0);
INSERT INTO turnlog_workspaces VALUES ('/removed', NULL, 1);
ALTER TABLE ONLY turnlog_bodies
    ADD CONSTRAINT turnlog_bodies_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY turnlog_copies
    ADD CONSTRAINT turnlog_copies_pkey PRIMARY KEY (id);
ALTER TABLE ONLY turnlog_creations
    ADD CONSTRAINT turnlog_creations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY turnlog_events
    ADD CONSTRAINT turnlog_events_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY turnlog_families
    ADD CONSTRAINT turnlog_families_pkey PRIMARY KEY (id);
ALTER TABLE ONLY turnlog_head
    ADD CONSTRAINT turnlog_head_pkey PRIMARY KEY (id);
ALTER TABLE ONLY turnlog_inputs
    ADD CONSTRAINT turnlog_inputs_pkey PRIMARY KEY (session_id, name);
ALTER TABLE ONLY turnlog_messages
    ADD CONSTRAINT turnlog_messages_pkey PRIMARY KEY (segment, place);
ALTER TABLE ONLY turnlog_segments
    ADD CONSTRAINT turnlog_segments_pkey PRIMARY KEY (id);
ALTER TABLE ONLY turnlog_sessions
    ADD CONSTRAINT turnlog_sessions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY turnlog_snapshots
    ADD CONSTRAINT turnlog_snapshots_pkey PRIMARY KEY (stream);
ALTER TABLE ONLY turnlog_spans
    ADD CONSTRAINT turnlog_spans_pkey PRIMARY KEY (segment, turn_id);
ALTER TABLE ONLY turnlog_submissions
    ADD CONSTRAINT turnlog_submissions_pkey PRIMARY KEY (session_id, id);
ALTER TABLE ONLY turnlog_summaries
    ADD CONSTRAINT turnlog_summaries_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY turnlog_thoughts
    ADD CONSTRAINT turnlog_thoughts_pkey PRIMARY KEY (session_id, agent, body);
ALTER TABLE ONLY turnlog_turns
    ADD CONSTRAINT turnlog_turns_pkey PRIMARY KEY (session_id, id);
ALTER TABLE ONLY turnlog_unfinished
    ADD CONSTRAINT turnlog_unfinished_pkey PRIMARY KEY (session_id, kind, item_id, shadowed);
ALTER TABLE ONLY turnlog_workspaces
    ADD CONSTRAINT turnlog_workspaces_pkey PRIMARY KEY (directory);
CREATE INDEX turnlog_copies_source ON turnlog_copies USING btree (source_id);
CREATE UNIQUE INDEX turnlog_creations_session ON turnlog_creations USING btree (session_id);
CREATE UNIQUE INDEX turnlog_events_key ON turnlog_events USING btree (key) WHERE (key IS NOT NULL);
CREATE UNIQUE INDEX turnlog_events_stream ON turnlog_events USING btree (stream, version);
CREATE INDEX turnlog_families_activity ON turnlog_families USING btree (activity);
CREATE INDEX turnlog_families_archived ON turnlog_families USING btree (archived, activity) WHERE (archived = 1);
CREATE INDEX turnlog_families_owner ON turnlog_families USING btree (owner, activity) WHERE (owner IS NOT NULL);
CREATE INDEX turnlog_families_workspace ON turnlog_families USING btree (workspace, activity) WHERE (workspace IS NOT NULL);
CREATE INDEX turnlog_inputs_conflicts ON turnlog_inputs USING btree (name, session_id) WHERE (name < 'current'::text);
CREATE INDEX turnlog_segments_session ON turnlog_segments USING btree (session_id, revision);
CREATE INDEX turnlog_sessions_family ON turnlog_sessions USING btree (family_id);
CREATE INDEX turnlog_sessions_parent ON turnlog_sessions USING btree (parent_id) WHERE (parent_id IS NOT NULL);
CREATE INDEX turnlog_sessions_workspace ON turnlog_sessions USING btree (workspace) WHERE (workspace IS NOT NULL);
CREATE INDEX turnlog_spans_start ON turnlog_spans USING btree (segment, start);
CREATE INDEX turnlog_submissions_pending ON turnlog_submissions USING btree (session_id) WHERE (status = 'pending'::text);
CREATE INDEX turnlog_summaries_turn ON turnlog_summaries USING btree (session_id, turn_id);
CREATE INDEX turnlog_turns_message ON turnlog_turns USING btree (session_id, message_id) WHERE (message_id IS NOT NULL);
