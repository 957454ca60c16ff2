BEGIN TRANSACTION;
CREATE TABLE turnlog_bodies (
    position INTEGER NOT NULL, 
    salt BLOB, 
    json TEXT, 
    erased_by INTEGER, 
    PRIMARY KEY (position)
);
INSERT INTO "turnlog_bodies" VALUES(1,X'6F1ECA33064F27F9F224A7372CFEA611','{"title":null,"metadata":{}}',NULL);
INSERT INTO "turnlog_bodies" VALUES(2,X'0AE3A141B474DEFA3D2C60339879CE18','{"role":"system","content":[{"text":"rules"}]}',NULL);
INSERT INTO "turnlog_bodies" VALUES(3,X'BFC3E08B180658EBD3B30BB6AC772F1C','{"role":"user","content":[{"text":"ask 0"}]}',NULL);
INSERT INTO "turnlog_bodies" VALUES(4,X'02346B62F17363866AF6A592876D0F6C','{"role":"assistant","content":[{"reasoningContent":{"reasoningText":{"text":"secret","signature":"s"}}},{"toolUse":{"toolUseId":"a","name":"look_up","input":{"query":"secret"}}}]}',NULL);
INSERT INTO "turnlog_bodies" VALUES(5,X'FA1413600388E7E357FA5A568376A83C','{"role":"user","content":[{"toolResult":{"toolUseId":"a","content":[{"json":{"query":"secret"}}]}}]}',NULL);
INSERT INTO "turnlog_bodies" VALUES(6,X'8FEBCAFAC9365151710C5CF65D419907','{"role":"assistant","content":[{"text":"answer 0"}]}',NULL);
INSERT INTO "turnlog_bodies" VALUES(7,X'0A9C23AA66A04EF25237C3F350C76E4A','{"role":"user","content":[{"text":"ask 1"}]}',NULL);
INSERT INTO "turnlog_bodies" VALUES(8,X'F3D7ECE232D499A2F44352DF7D9F033C','{"role":"assistant","content":[{"reasoningContent":{"reasoningText":{"text":"secret","signature":"s"}}},{"toolUse":{"toolUseId":"a","name":"look_up","input":{"query":"secret"}}}]}',NULL);
INSERT INTO "turnlog_bodies" VALUES(9,X'D083A9F1FFCBB388A9FEBFF0CF140D5E','{"role":"user","content":[{"toolResult":{"toolUseId":"a","content":[{"json":{"query":"secret"}}]}}]}',NULL);
INSERT INTO "turnlog_bodies" VALUES(10,X'00DC5C22CD329C261B21D7AE55827DD3','{"role":"assistant","content":[{"text":"answer 1"}]}',NULL);
INSERT INTO "turnlog_bodies" VALUES(11,X'1C43A33D6C5008CEE3976FA61B6E18E0','{"role":"user","content":[{"text":"ask 2"}]}',NULL);
INSERT INTO "turnlog_bodies" VALUES(12,X'772E21BFE72ABC3F8DAA3FB520E5E0D0','{"role":"assistant","content":[{"reasoningContent":{"reasoningText":{"text":"secret","signature":"s"}}},{"toolUse":{"toolUseId":"a","name":"look_up","input":{"query":"secret"}}}]}',NULL);
INSERT INTO "turnlog_bodies" VALUES(13,X'DAD66C282A78A829D4B88DDD5F0819F7','{"role":"user","content":[{"toolResult":{"toolUseId":"a","content":[{"json":{"query":"secret"}}]}}]}',NULL);
INSERT INTO "turnlog_bodies" VALUES(14,X'1CBD2A8C3E400E15F81CE2FA95DC9216','{"role":"assistant","content":[{"text":"answer 2"}]}',NULL);
INSERT INTO "turnlog_bodies" VALUES(15,X'23180A80002E3833EDBFFD835C3FC2C4','{"role":"user","content":[{"text":"ask 3"}]}',NULL);
INSERT INTO "turnlog_bodies" VALUES(16,X'69A1BE7C4C2BE4EF9AC7664A53C5A472','{"role":"assistant","content":[{"reasoningContent":{"reasoningText":{"text":"secret","signature":"s"}}},{"toolUse":{"toolUseId":"a","name":"look_up","input":{"query":"secret"}}},{"toolUse":{"toolUseId":"b","name":"look_up","input":{"query":"secret"}}}]}',NULL);
INSERT INTO "turnlog_bodies" VALUES(17,X'88C7602FDC546E2F3ACE5124D76BC15B','{"role":"user","content":[{"toolResult":{"toolUseId":"a","content":[{"json":{"query":"secret"}}]}}]}',NULL);
INSERT INTO "turnlog_bodies" VALUES(18,X'C975C0E9D7C1D7C7EE1EDABF98ABBCBD','{"title":null,"metadata":{}}',NULL);
INSERT INTO "turnlog_bodies" VALUES(19,X'EFA24FE3B8ECD623160FAA663D5B4DC4','{"type":"system","data":{"content":"rules","additional_kwargs":{},"response_metadata":{},"type":"system","name":null,"id":"s"}}',NULL);
INSERT INTO "turnlog_bodies" VALUES(20,X'0F55CB93E52F626EEAD44C776914374C','{"type":"human","data":{"content":"ask 0","additional_kwargs":{},"response_metadata":{},"type":"human","name":null,"id":"u"}}',NULL);
INSERT INTO "turnlog_bodies" VALUES(21,X'A4AAF8C1A58620BAAD890A75044A4BE0','{"type":"ai","data":{"content":[{"type":"reasoning","reasoning":"secret"}],"additional_kwargs":{},"response_metadata":{},"type":"ai","name":null,"id":"c","tool_calls":[{"name":"look_up","args":{"query":"secret"},"id":"a","type":"tool_call"}],"invalid_tool_calls":[],"usage_metadata":null}}',NULL);
INSERT INTO "turnlog_bodies" VALUES(22,X'99D9C258C018D272BC2CC5D748D77F23','{"type":"tool","data":{"content":"secret","additional_kwargs":{},"response_metadata":{},"type":"tool","name":null,"id":"r","tool_call_id":"a","artifact":"secret","status":"success"}}',NULL);
INSERT INTO "turnlog_bodies" VALUES(23,X'31912F88717455B5232A435E8D1F1F22','{"type":"ai","data":{"content":"answer 0","additional_kwargs":{},"response_metadata":{},"type":"ai","name":null,"id":"a","tool_calls":[],"invalid_tool_calls":[],"usage_metadata":null}}',NULL);
INSERT INTO "turnlog_bodies" VALUES(24,X'52F8774F501738F1B62CADA08541A40E','{"type":"human","data":{"content":"ask 1","additional_kwargs":{},"response_metadata":{},"type":"human","name":null,"id":"u"}}',NULL);
INSERT INTO "turnlog_bodies" VALUES(25,X'6C55A3D90E8EE7EC1F9A812E6AEA4AA1','{"type":"ai","data":{"content":[{"type":"reasoning","reasoning":"secret"}],"additional_kwargs":{},"response_metadata":{},"type":"ai","name":null,"id":"c","tool_calls":[{"name":"look_up","args":{"query":"secret"},"id":"a","type":"tool_call"}],"invalid_tool_calls":[],"usage_metadata":null}}',NULL);
INSERT INTO "turnlog_bodies" VALUES(26,X'D7340DF1E97B576DAE38342730DE3A42','{"type":"tool","data":{"content":"secret","additional_kwargs":{},"response_metadata":{},"type":"tool","name":null,"id":"r","tool_call_id":"a","artifact":"secret","status":"success"}}',NULL);
INSERT INTO "turnlog_bodies" VALUES(27,X'55E203787CD717901197B0B9FDC455AA','{"type":"ai","data":{"content":"answer 1","additional_kwargs":{},"response_metadata":{},"type":"ai","name":null,"id":"a","tool_calls":[],"invalid_tool_calls":[],"usage_metadata":null}}',NULL);
INSERT INTO "turnlog_bodies" VALUES(28,X'405629B9C0C7D687515979D22A358267','{"type":"human","data":{"content":"ask 2","additional_kwargs":{},"response_metadata":{},"type":"human","name":null,"id":"u"}}',NULL);
INSERT INTO "turnlog_bodies" VALUES(29,X'87A0950AA944B057EE48F00A03FD23D6','{"type":"ai","data":{"content":[{"type":"reasoning","reasoning":"secret"}],"additional_kwargs":{},"response_metadata":{},"type":"ai","name":null,"id":"c","tool_calls":[{"name":"look_up","args":{"query":"secret"},"id":"a","type":"tool_call"}],"invalid_tool_calls":[],"usage_metadata":null}}',NULL);
INSERT INTO "turnlog_bodies" VALUES(30,X'DC7FDE99496983F3EB29501AF7A803FA','{"type":"tool","data":{"content":"secret","additional_kwargs":{},"response_metadata":{},"type":"tool","name":null,"id":"r","tool_call_id":"a","artifact":"secret","status":"success"}}',NULL);
INSERT INTO "turnlog_bodies" VALUES(31,X'961D158D9CFD8BCDD13336D88F561519','{"type":"ai","data":{"content":"answer 2","additional_kwargs":{},"response_metadata":{},"type":"ai","name":null,"id":"a","tool_calls":[],"invalid_tool_calls":[],"usage_metadata":null}}',NULL);
INSERT INTO "turnlog_bodies" VALUES(32,X'59BE45622F8729A652F18E23ABE69A93','{"type":"human","data":{"content":"ask 3","additional_kwargs":{},"response_metadata":{},"type":"human","name":null,"id":"u"}}',NULL);
INSERT INTO "turnlog_bodies" VALUES(33,X'542C6F84534200C4CAE6C50F5B1FEF57','{"type":"ai","data":{"content":[{"type":"reasoning","reasoning":"secret"}],"additional_kwargs":{},"response_metadata":{},"type":"ai","name":null,"id":"c","tool_calls":[{"name":"look_up","args":{"query":"secret"},"id":"a","type":"tool_call"},{"name":"look_up","args":{"query":"secret"},"id":"b","type":"tool_call"}],"invalid_tool_calls":[],"usage_metadata":null}}',NULL);
INSERT INTO "turnlog_bodies" VALUES(34,X'5EDCA682491F4B59F220D8D04FCBD64B','{"type":"tool","data":{"content":"secret","additional_kwargs":{},"response_metadata":{},"type":"tool","name":null,"id":"r","tool_call_id":"a","artifact":"secret","status":"success"}}',NULL);
CREATE TABLE turnlog_copies (
    id TEXT NOT NULL, 
    kind TEXT NOT NULL, 
    source_id TEXT NOT NULL, 
    turn_id TEXT, 
    family_index INTEGER NOT NULL, 
    position INTEGER NOT NULL, 
    PRIMARY KEY (id)
)
 WITHOUT ROWID;
CREATE TABLE turnlog_creations (
    id TEXT NOT NULL, 
    session_id TEXT NOT NULL, 
    topic_id TEXT NOT NULL, 
    directory TEXT NOT NULL, 
    phase TEXT NOT NULL, 
    settings INTEGER NOT NULL, 
    failure TEXT, 
    failed INTEGER, 
    PRIMARY KEY (id)
)
 WITHOUT ROWID;
CREATE TABLE turnlog_events (
    position INTEGER NOT NULL, 
    stream TEXT NOT NULL, 
    version INTEGER NOT NULL, 
    topic TEXT NOT NULL, 
    state TEXT NOT NULL, 
    time INTEGER NOT NULL, 
    source_time INTEGER, 
    host TEXT NOT NULL, 
    command INTEGER NOT NULL, 
    on_behalf_of TEXT, 
    "key" TEXT, 
    digest BLOB, 
    hash BLOB NOT NULL, 
    PRIMARY KEY (position)
);
INSERT INTO "turnlog_events" VALUES(1,'session:bedrock',1,'SessionCreated/1','{"root_id":"bedrock","family_id":"bedrock","origin":"run"}',1798217315462393,NULL,'48c4eb8600d455fe',2,NULL,NULL,X'575FF25A8247546FC6F8A5BE1CAE3A376A84B24CF0A9FB7814363146C6468188',X'D1FB25C21E91C014781D41AFC721FAD76F60B0C3FB50748DBC253AD79EC40A73');
INSERT INTO "turnlog_events" VALUES(2,'session:bedrock',2,'MessageAppended/1','{"index":0,"revision":1,"role":"system"}',1798217315486676,NULL,'48c4eb8600d455fe',3,NULL,NULL,X'B234F98D75CB20E73ECAD4F4E8AF4FD118290964658230C99B924D6DCD994433',X'8FC8D2C966ACEDC466318C44B5675A5AE2626E68090E276CE5E3C3AFCA0323F3');
INSERT INTO "turnlog_events" VALUES(3,'session:bedrock',3,'TurnInferred/1','{"index":1,"revision":1,"role":"user","turn_id":"turn-f88c4423ded94e5b2f6a","number":1}',1798217315486676,NULL,'48c4eb8600d455fe',3,NULL,NULL,X'133CA3F8FAD3A53C411E067EB6CFFB24C2F0B1EE50B1172FC1DE0B8D7751A2EB',X'702EA8A88543E587E497F27D31FE4E4A54FE4F9C4C65B5BB7D81D5B4514C21D4');
INSERT INTO "turnlog_events" VALUES(4,'session:bedrock',4,'MessageAppended/1','{"index":2,"revision":1,"role":"assistant","turn_id":"turn-f88c4423ded94e5b2f6a"}',1798217315486676,NULL,'48c4eb8600d455fe',3,NULL,NULL,X'F87437CF552D785EEEB8C735634E841E27E867B0A0108C49D3CE1541EC99F4EB',X'B02AB2C3474FB45D74A2D704098858B24719D26C3A4DA36750EC76509C626ACC');
INSERT INTO "turnlog_events" VALUES(5,'session:bedrock',5,'TurnInferred/1','{"index":3,"revision":1,"role":"user","turn_id":"turn-803702f14d3ffa0aa7e1","number":2,"previous_id":"turn-f88c4423ded94e5b2f6a"}',1798217315486676,NULL,'48c4eb8600d455fe',3,NULL,NULL,X'F39FCE65FA2425A21F7A416422C028F3DB720CDA6652C84B3EADDCCE6E0B84E7',X'370497F23878DE90A0A560D4E587824029719C60BEC78D9A77758AEB2998AC72');
INSERT INTO "turnlog_events" VALUES(6,'session:bedrock',6,'MessageAppended/1','{"index":4,"revision":1,"role":"assistant","turn_id":"turn-803702f14d3ffa0aa7e1"}',1798217315486676,NULL,'48c4eb8600d455fe',3,NULL,NULL,X'B0D86494CC92D621CA7709B413B4EB2D4C879EA2A304112754B76D64740F72CC',X'4F65304591AF32C7842E5DDEDF54C842B0970389977B5C90CC453C5434B37591');
INSERT INTO "turnlog_events" VALUES(7,'session:bedrock',7,'TurnInferred/1','{"index":5,"revision":1,"role":"user","turn_id":"turn-78fc489f3cf98f75cf73","number":3,"previous_id":"turn-803702f14d3ffa0aa7e1"}',1798217315486676,NULL,'48c4eb8600d455fe',3,NULL,NULL,X'0ECABA920CE6C7B114F93E86C453C7267F3131CDC2226292B524E2E66B6B5B9B',X'57C62352E1CC74933F878442C97A5F9EC700F291EFBC6DE88F76700D4101B6D9');
INSERT INTO "turnlog_events" VALUES(8,'session:bedrock',8,'MessageAppended/1','{"index":6,"revision":1,"role":"assistant","turn_id":"turn-78fc489f3cf98f75cf73"}',1798217315486676,NULL,'48c4eb8600d455fe',3,NULL,NULL,X'B1CE1AD5119C7F959937B2A3D10C62DC9F41AF5E54E350489B0B00169D44259A',X'EE11E40BEF0E565DFF5D1FD63A0899F3C3629AD26A16C81931B42969CBFC3DFD');
INSERT INTO "turnlog_events" VALUES(9,'session:bedrock',9,'TurnInferred/1','{"index":7,"revision":1,"role":"user","turn_id":"turn-a29fec866c1b2e1d3837","number":4,"previous_id":"turn-78fc489f3cf98f75cf73"}',1798217315486676,NULL,'48c4eb8600d455fe',3,NULL,NULL,X'4FC1373F6ABA5AD3429E2292B01F51327B4A25A602140CEF1CCB226071B389E4',X'C65E100CA1E5EC48057A2C40484867865B488F3F8A7441BB0308760E7EDEE5EB');
INSERT INTO "turnlog_events" VALUES(10,'session:bedrock',10,'MessageAppended/1','{"index":8,"revision":1,"role":"assistant","turn_id":"turn-a29fec866c1b2e1d3837"}',1798217315486676,NULL,'48c4eb8600d455fe',3,NULL,NULL,X'6FE2DED0592DF5DA3D742C69BE510D6742A986894B2705B343C72DEE5893E25F',X'61DB3ADD051384BC595AE0BC56FBB9ECFDDF2B258F73FBD603D4AE4997F51503');
INSERT INTO "turnlog_events" VALUES(11,'session:bedrock',11,'TurnInferred/1','{"index":9,"revision":1,"role":"user","turn_id":"turn-f0b46699506f49b1bef9","number":5,"previous_id":"turn-a29fec866c1b2e1d3837"}',1798217315486676,NULL,'48c4eb8600d455fe',3,NULL,NULL,X'4FF88D840F06293C055565805DEA3B2EB05A2AF43A5A8A4CF747B3B5675224FF',X'44174D444D111BC99379E7E7482039D50B7CB4BE5499A79FD1B7F1E10751D360');
INSERT INTO "turnlog_events" VALUES(12,'session:bedrock',12,'MessageAppended/1','{"index":10,"revision":1,"role":"assistant","turn_id":"turn-f0b46699506f49b1bef9"}',1798217315486676,NULL,'48c4eb8600d455fe',3,NULL,NULL,X'A15D47FC698AB00BC36882FB3F2F849BC32E87130EBFAD9D2C8BBD8BEBA78CE3',X'85677F92E3F9C8F9A671719D705E2E53AF1FF628E3C4DB11FF41B49B62C52AAB');
INSERT INTO "turnlog_events" VALUES(13,'session:bedrock',13,'TurnInferred/1','{"index":11,"revision":1,"role":"user","turn_id":"turn-efeef3c39f38b25da255","number":6,"previous_id":"turn-f0b46699506f49b1bef9"}',1798217315486676,NULL,'48c4eb8600d455fe',3,NULL,NULL,X'4A8ABF9F5184F3475CC5A30BEC2196AB59C31DB52885BA1423AC717DA08CA530',X'A0BC881A22406835A0B8D43BE58F4DA854E1589C4EE609B2B2816E5B7117C2C0');
INSERT INTO "turnlog_events" VALUES(14,'session:bedrock',14,'MessageAppended/1','{"index":12,"revision":1,"role":"assistant","turn_id":"turn-efeef3c39f38b25da255"}',1798217315486676,NULL,'48c4eb8600d455fe',3,NULL,NULL,X'34C359A7ABB4AFBD594EA42D5A5E014E8B7897F20BFF020A4A655117A886DEAF',X'0BA7189B63D75AC308C97FB9EA2FC7F376412A5A66F3324F3C21762FBCC32B9C');
INSERT INTO "turnlog_events" VALUES(15,'session:bedrock',15,'TurnInferred/1','{"index":13,"revision":1,"role":"user","turn_id":"turn-a6c77a01e2c1c9a30062","number":7,"previous_id":"turn-efeef3c39f38b25da255"}',1798217315486676,NULL,'48c4eb8600d455fe',3,NULL,NULL,X'690B91BD9D16A2BFF37E60B34CA1FC6C4797A88F5A0D6ED90DC7D4C72C9F379C',X'E3AFC53282C3AF3CC73E0A49B5A0C49C6D080C6854F835C69AC62C153341BAD7');
INSERT INTO "turnlog_events" VALUES(16,'session:bedrock',16,'MessageAppended/1','{"index":14,"revision":1,"role":"assistant","turn_id":"turn-a6c77a01e2c1c9a30062"}',1798217315486676,NULL,'48c4eb8600d455fe',3,NULL,NULL,X'A173DE6615669518841F5261C6D7592F27BA63A776607DAEC75491D5E647C8D9',X'5159AEBD27F2631B02DB51FAAF3D0B05AE256EF72FA8C17FECFA39953AC89573');
INSERT INTO "turnlog_events" VALUES(17,'session:bedrock',17,'TurnInferred/1','{"index":15,"revision":1,"role":"user","turn_id":"turn-052d17f648239da51632","number":8,"previous_id":"turn-a6c77a01e2c1c9a30062"}',1798217315486676,NULL,'48c4eb8600d455fe',3,NULL,NULL,X'BA4A1AEC9F5B410CF813F0674A4D79F2CAF7D466CE43CFD6AA515AB786050C10',X'D3FCCEAA2E79246AC42E44041E63805C524ACE1A76212523CC86EFEA3D7F55D9');
INSERT INTO "turnlog_events" VALUES(18,'session:langchain',1,'SessionCreated/1','{"root_id":"langchain","family_id":"langchain","origin":"run"}',1798217315506226,NULL,'48c4eb8600d455fe',4,NULL,NULL,X'97DEA210DC3868C8D6FA0A9BEE717E28E91B1FAAD45D74048521CE160AD5F5BF',X'E9035848EEE3EEB341F713CA7E6C4A873076AF112EC86D1B6A28631AECE0F544');
INSERT INTO "turnlog_events" VALUES(19,'session:langchain',2,'MessageAppended/1','{"index":0,"revision":1,"role":"other"}',1798217315511000,NULL,'48c4eb8600d455fe',5,NULL,NULL,X'2A271362C894D543229E09DB85EAA743C931DA7B40FF3ADAF45BC78C2E4E57A3',X'61DEF2FD79F9EC995ACB7C2A7E9E17D13F8AE412FC6FB162E243EE50E39C6053');
INSERT INTO "turnlog_events" VALUES(20,'session:langchain',3,'MessageAppended/1','{"index":1,"revision":1,"role":"other"}',1798217315511000,NULL,'48c4eb8600d455fe',5,NULL,NULL,X'5662A4CA85AC63F2C11C4ED00310723B9400843274A55AA4348294FDF57684E1',X'C735B9AA4A2D560CCFE258DBA31D8C23AB78B3C8EDD8CCB573B7B6DF2FAB4C07');
INSERT INTO "turnlog_events" VALUES(21,'session:langchain',4,'MessageAppended/1','{"index":2,"revision":1,"role":"other"}',1798217315511000,NULL,'48c4eb8600d455fe',5,NULL,NULL,X'48C5B841AED29CF06A8C7BE4EA36C13A77CE983DC548FD1B4E3AB7448B4FDC57',X'36B640717D014F11CE95AA93E2C2AD9DB4D68698AB5902F785E6965E58B17BBC');
INSERT INTO "turnlog_events" VALUES(22,'session:langchain',5,'MessageAppended/1','{"index":3,"revision":1,"role":"other"}',1798217315511000,NULL,'48c4eb8600d455fe',5,NULL,NULL,X'766E3DD8AEC226A585AC69BF833CDB17C5E7346CBFA464F60F56B30F1F616000',X'DC8CD3FFCC3F015BAFE59C6FD313567D5563B2DEB7DA6035D41B25044818457D');
INSERT INTO "turnlog_events" VALUES(23,'session:langchain',6,'MessageAppended/1','{"index":4,"revision":1,"role":"other"}',1798217315511000,NULL,'48c4eb8600d455fe',5,NULL,NULL,X'F6B60A11DAD3C7FDD62D97A9D477F9B0AA178C391AA65527674208BFDE18B5D1',X'60EBEF7A8E098FC859F494F231DBF6A9373A21B6F116CD2615B23526665C2649');
INSERT INTO "turnlog_events" VALUES(24,'session:langchain',7,'MessageAppended/1','{"index":5,"revision":1,"role":"other"}',1798217315511000,NULL,'48c4eb8600d455fe',5,NULL,NULL,X'E530E2400B99F409F9F9A61FE30F1C016E6D8B86022BA747BEDB9613D0B98C2B',X'84E24BE3DDFB8FCEA39E018A5736A357C63342C9A8DE5C7E78D15D3CD155B824');
INSERT INTO "turnlog_events" VALUES(25,'session:langchain',8,'MessageAppended/1','{"index":6,"revision":1,"role":"other"}',1798217315511000,NULL,'48c4eb8600d455fe',5,NULL,NULL,X'242E396252B66DC0B23D858594985BD5EB29DD52FB522EEFD3B1AB831BB5F22E',X'990760FB42304F3D9480819E450BD22F5D29A1D2214E794E3ABF3A80048945B2');
INSERT INTO "turnlog_events" VALUES(26,'session:langchain',9,'MessageAppended/1','{"index":7,"revision":1,"role":"other"}',1798217315511000,NULL,'48c4eb8600d455fe',5,NULL,NULL,X'5892048D3617D7E2403C509A4059E4F3721048CC194B94E36FC25D8903F5E6CC',X'63529F3B80E37D84BA83886D08C143EC937D6EA2827ECD881037F93402233F80');
INSERT INTO "turnlog_events" VALUES(27,'session:langchain',10,'MessageAppended/1','{"index":8,"revision":1,"role":"other"}',1798217315511000,NULL,'48c4eb8600d455fe',5,NULL,NULL,X'2E1E933CDE815100D0CCA59B28F47A0D7959769086FA321DE2D7BC5F35F1442D',X'F7B563FA14F24EFD17CEF16306086EDB09810111BA39D5CEF38B68492AD71C7B');
INSERT INTO "turnlog_events" VALUES(28,'session:langchain',11,'MessageAppended/1','{"index":9,"revision":1,"role":"other"}',1798217315511000,NULL,'48c4eb8600d455fe',5,NULL,NULL,X'2A659A9F5ADA088547D3D8778EA74B6E4235A2988253D4B00EA109E5D2B640B1',X'91128DBDD42AF60A3E7133518AB38123EF373A56EA72BCF5DD1B90209B76396F');
INSERT INTO "turnlog_events" VALUES(29,'session:langchain',12,'MessageAppended/1','{"index":10,"revision":1,"role":"other"}',1798217315511000,NULL,'48c4eb8600d455fe',5,NULL,NULL,X'1D13D70F329ACE12AE807991518F0AE14E5E03FA61DD381CCA487EAF23A54989',X'ADDF53985EE69230D878A03A1389C37AED696CDA4EDFA5E257BDFE70EA39BFA8');
INSERT INTO "turnlog_events" VALUES(30,'session:langchain',13,'MessageAppended/1','{"index":11,"revision":1,"role":"other"}',1798217315511000,NULL,'48c4eb8600d455fe',5,NULL,NULL,X'E491C5773EED28DD13046EF10F0337F16622CBC113C2807DE2BEC46B9E39A347',X'E707EA0E7C110D57DD75222DFD2E72803B876C6E2CD4D5FEB4B3C5ECC1035072');
INSERT INTO "turnlog_events" VALUES(31,'session:langchain',14,'MessageAppended/1','{"index":12,"revision":1,"role":"other"}',1798217315511000,NULL,'48c4eb8600d455fe',5,NULL,NULL,X'6978BE015AA88DE0C4CC917B9CA81AFBC2A410151F98076A42C0BF8E3E208DBE',X'B140C344A3E75579B928A40296895E75724A2F13FD0086066E1530F95FEBA13D');
INSERT INTO "turnlog_events" VALUES(32,'session:langchain',15,'MessageAppended/1','{"index":13,"revision":1,"role":"other"}',1798217315511000,NULL,'48c4eb8600d455fe',5,NULL,NULL,X'35CB3617230C809CF6590F4F4A5882DC551613A926C7C1BFF87DC053BACEEA43',X'EAA2E6EDBC725888880FC8066C41C269782E41D67E4B43831448249E556829A5');
INSERT INTO "turnlog_events" VALUES(33,'session:langchain',16,'MessageAppended/1','{"index":14,"revision":1,"role":"other"}',1798217315511000,NULL,'48c4eb8600d455fe',5,NULL,NULL,X'685C59503424FA0BDDDC9802F99AA0765CD5A8450EE093F7603C41E1965A2FE3',X'641B3D088C011F01BE5DDB1C29262CB797617E0AE14FB353FCA2C5F9B63D6DB0');
INSERT INTO "turnlog_events" VALUES(34,'session:langchain',17,'MessageAppended/1','{"index":15,"revision":1,"role":"other"}',1798217315511000,NULL,'48c4eb8600d455fe',5,NULL,NULL,X'7B72E53C0DBFEFDF9AAC12D543F19E86CD613EF8F11777C846F46D4685995F24',X'4FA76558BB4DDA6F3D59347362E8958621FCBF1650551ED28B838FC542184A1A');
CREATE TABLE turnlog_families (
    id TEXT NOT NULL, 
    current_id TEXT NOT NULL, 
    activity INTEGER NOT NULL, 
    active_at INTEGER NOT NULL, 
    listed INTEGER NOT NULL, 
    archived INTEGER NOT NULL, 
    details INTEGER NOT NULL, 
    owner TEXT, 
    workspace TEXT, 
    PRIMARY KEY (id)
)
 WITHOUT ROWID;
INSERT INTO "turnlog_families" VALUES('bedrock','bedrock',17,1798217315486676,1,0,1,NULL,NULL);
INSERT INTO "turnlog_families" VALUES('langchain','langchain',34,1798217315511000,1,0,18,NULL,NULL);
CREATE TABLE turnlog_head (
    id INTEGER NOT NULL, 
    format INTEGER NOT NULL, 
    position INTEGER NOT NULL, 
    time INTEGER NOT NULL, 
    unscrubbed INTEGER NOT NULL, 
    PRIMARY KEY (id)
);
INSERT INTO "turnlog_head" VALUES(1,1,34,1798217315511000,0);
CREATE TABLE turnlog_inputs (
    session_id TEXT NOT NULL, 
    name TEXT NOT NULL, 
    revision INTEGER NOT NULL, 
    content TEXT, 
    seen INTEGER NOT NULL, 
    recent TEXT NOT NULL, 
    PRIMARY KEY (session_id, name)
)
 WITHOUT ROWID;
CREATE TABLE turnlog_messages (
    segment INTEGER NOT NULL, 
    place INTEGER NOT NULL, 
    body INTEGER NOT NULL, 
    role TEXT NOT NULL, 
    time INTEGER NOT NULL, 
    PRIMARY KEY (segment, place)
)
 WITHOUT ROWID;
INSERT INTO "turnlog_messages" VALUES(1,0,2,'system',1798217315486676);
INSERT INTO "turnlog_messages" VALUES(1,1,3,'user',1798217315486676);
INSERT INTO "turnlog_messages" VALUES(1,2,4,'assistant',1798217315486676);
INSERT INTO "turnlog_messages" VALUES(1,3,5,'user',1798217315486676);
INSERT INTO "turnlog_messages" VALUES(1,4,6,'assistant',1798217315486676);
INSERT INTO "turnlog_messages" VALUES(1,5,7,'user',1798217315486676);
INSERT INTO "turnlog_messages" VALUES(1,6,8,'assistant',1798217315486676);
INSERT INTO "turnlog_messages" VALUES(1,7,9,'user',1798217315486676);
INSERT INTO "turnlog_messages" VALUES(1,8,10,'assistant',1798217315486676);
INSERT INTO "turnlog_messages" VALUES(1,9,11,'user',1798217315486676);
INSERT INTO "turnlog_messages" VALUES(1,10,12,'assistant',1798217315486676);
INSERT INTO "turnlog_messages" VALUES(1,11,13,'user',1798217315486676);
INSERT INTO "turnlog_messages" VALUES(1,12,14,'assistant',1798217315486676);
INSERT INTO "turnlog_messages" VALUES(1,13,15,'user',1798217315486676);
INSERT INTO "turnlog_messages" VALUES(1,14,16,'assistant',1798217315486676);
INSERT INTO "turnlog_messages" VALUES(1,15,17,'user',1798217315486676);
INSERT INTO "turnlog_messages" VALUES(18,0,19,'other',1798217315511000);
INSERT INTO "turnlog_messages" VALUES(18,1,20,'other',1798217315511000);
INSERT INTO "turnlog_messages" VALUES(18,2,21,'other',1798217315511000);
INSERT INTO "turnlog_messages" VALUES(18,3,22,'other',1798217315511000);
INSERT INTO "turnlog_messages" VALUES(18,4,23,'other',1798217315511000);
INSERT INTO "turnlog_messages" VALUES(18,5,24,'other',1798217315511000);
INSERT INTO "turnlog_messages" VALUES(18,6,25,'other',1798217315511000);
INSERT INTO "turnlog_messages" VALUES(18,7,26,'other',1798217315511000);
INSERT INTO "turnlog_messages" VALUES(18,8,27,'other',1798217315511000);
INSERT INTO "turnlog_messages" VALUES(18,9,28,'other',1798217315511000);
INSERT INTO "turnlog_messages" VALUES(18,10,29,'other',1798217315511000);
INSERT INTO "turnlog_messages" VALUES(18,11,30,'other',1798217315511000);
INSERT INTO "turnlog_messages" VALUES(18,12,31,'other',1798217315511000);
INSERT INTO "turnlog_messages" VALUES(18,13,32,'other',1798217315511000);
INSERT INTO "turnlog_messages" VALUES(18,14,33,'other',1798217315511000);
INSERT INTO "turnlog_messages" VALUES(18,15,34,'other',1798217315511000);
CREATE TABLE turnlog_segments (
    id INTEGER NOT NULL, 
    session_id TEXT NOT NULL, 
    parent INTEGER, 
    base INTEGER NOT NULL, 
    revision INTEGER NOT NULL, 
    lead INTEGER, 
    summary INTEGER, 
    PRIMARY KEY (id)
);
INSERT INTO "turnlog_segments" VALUES(1,'bedrock',NULL,0,0,NULL,NULL);
INSERT INTO "turnlog_segments" VALUES(18,'langchain',NULL,0,0,NULL,NULL);
CREATE TABLE turnlog_sessions (
    id TEXT NOT NULL, 
    presence TEXT NOT NULL, 
    purged INTEGER NOT NULL, 
    ready INTEGER NOT NULL, 
    version INTEGER NOT NULL, 
    root_id TEXT NOT NULL, 
    family_id TEXT NOT NULL, 
    parent_id TEXT, 
    parent_turn_id TEXT, 
    agent TEXT, 
    owner TEXT, 
    origin TEXT, 
    workspace TEXT, 
    created INTEGER NOT NULL, 
    created_at INTEGER NOT NULL, 
    updated_at INTEGER NOT NULL, 
    details INTEGER, 
    heard INTEGER NOT NULL, 
    segment INTEGER, 
    length INTEGER NOT NULL, 
    revision INTEGER NOT NULL, 
    stamp INTEGER, 
    lead INTEGER, 
    leading INTEGER NOT NULL, 
    preview INTEGER, 
    summary INTEGER, 
    turns INTEGER NOT NULL, 
    span_turn_id TEXT, 
    active_turn_id TEXT, 
    active_start INTEGER, 
    waiting INTEGER NOT NULL, 
    usage TEXT NOT NULL, 
    PRIMARY KEY (id)
)
 WITHOUT ROWID;
INSERT INTO "turnlog_sessions" VALUES('bedrock','stored',0,1,17,'bedrock','bedrock',NULL,NULL,NULL,NULL,'run',NULL,1,1798217315462393,1798217315486676,1,8,1,16,1,NULL,NULL,1,17,NULL,8,'turn-052d17f648239da51632',NULL,NULL,0,'{}');
INSERT INTO "turnlog_sessions" VALUES('langchain','stored',0,1,17,'langchain','langchain',NULL,NULL,NULL,NULL,'run',NULL,18,1798217315506226,1798217315511000,18,0,18,16,1,NULL,NULL,0,NULL,NULL,0,NULL,NULL,NULL,0,'{}');
CREATE TABLE turnlog_snapshots (
    stream TEXT NOT NULL, 
    version INTEGER NOT NULL, 
    topic TEXT NOT NULL, 
    state TEXT NOT NULL, 
    PRIMARY KEY (stream)
)
 WITHOUT ROWID;
CREATE TABLE turnlog_spans (
    segment INTEGER NOT NULL, 
    turn_id TEXT NOT NULL, 
    start INTEGER NOT NULL, 
    stop INTEGER NOT NULL, 
    opens INTEGER NOT NULL, 
    PRIMARY KEY (segment, turn_id)
)
 WITHOUT ROWID;
INSERT INTO "turnlog_spans" VALUES(1,'turn-052d17f648239da51632',15,16,1);
INSERT INTO "turnlog_spans" VALUES(1,'turn-78fc489f3cf98f75cf73',5,7,1);
INSERT INTO "turnlog_spans" VALUES(1,'turn-803702f14d3ffa0aa7e1',3,5,1);
INSERT INTO "turnlog_spans" VALUES(1,'turn-a29fec866c1b2e1d3837',7,9,1);
INSERT INTO "turnlog_spans" VALUES(1,'turn-a6c77a01e2c1c9a30062',13,15,1);
INSERT INTO "turnlog_spans" VALUES(1,'turn-efeef3c39f38b25da255',11,13,1);
INSERT INTO "turnlog_spans" VALUES(1,'turn-f0b46699506f49b1bef9',9,11,1);
INSERT INTO "turnlog_spans" VALUES(1,'turn-f88c4423ded94e5b2f6a',1,3,1);
CREATE TABLE turnlog_submissions (
    session_id TEXT NOT NULL, 
    id TEXT NOT NULL, 
    revision INTEGER NOT NULL, 
    status TEXT NOT NULL, 
    host TEXT NOT NULL, 
    PRIMARY KEY (session_id, id)
)
 WITHOUT ROWID;
CREATE TABLE turnlog_summaries (
    position INTEGER NOT NULL, 
    session_id TEXT NOT NULL, 
    turn_id TEXT NOT NULL, 
    covers INTEGER NOT NULL, 
    in_turn INTEGER NOT NULL, 
    beneath INTEGER, 
    PRIMARY KEY (position)
);
CREATE TABLE turnlog_thoughts (
    session_id TEXT NOT NULL, 
    agent TEXT NOT NULL, 
    body INTEGER NOT NULL, 
    toolset TEXT NOT NULL, 
    number INTEGER NOT NULL, 
    PRIMARY KEY (session_id, agent, body)
)
 WITHOUT ROWID;
CREATE TABLE turnlog_turns (
    session_id TEXT NOT NULL, 
    id TEXT NOT NULL, 
    status TEXT NOT NULL, 
    position INTEGER NOT NULL, 
    input INTEGER NOT NULL, 
    message_id TEXT, 
    number INTEGER, 
    previous_id TEXT, 
    next_id TEXT, 
    inferred INTEGER NOT NULL, 
    usage INTEGER, 
    totals TEXT, 
    started_at INTEGER NOT NULL, 
    ended_at INTEGER, 
    PRIMARY KEY (session_id, id)
)
 WITHOUT ROWID;
INSERT INTO "turnlog_turns" VALUES('bedrock','turn-052d17f648239da51632','completed',17,17,NULL,8,'turn-a6c77a01e2c1c9a30062',NULL,1,NULL,NULL,1798217315486676,NULL);
INSERT INTO "turnlog_turns" VALUES('bedrock','turn-78fc489f3cf98f75cf73','completed',7,7,NULL,3,'turn-803702f14d3ffa0aa7e1',NULL,1,NULL,NULL,1798217315486676,NULL);
INSERT INTO "turnlog_turns" VALUES('bedrock','turn-803702f14d3ffa0aa7e1','completed',5,5,NULL,2,'turn-f88c4423ded94e5b2f6a',NULL,1,NULL,NULL,1798217315486676,NULL);
INSERT INTO "turnlog_turns" VALUES('bedrock','turn-a29fec866c1b2e1d3837','completed',9,9,NULL,4,'turn-78fc489f3cf98f75cf73',NULL,1,NULL,NULL,1798217315486676,NULL);
INSERT INTO "turnlog_turns" VALUES('bedrock','turn-a6c77a01e2c1c9a30062','completed',15,15,NULL,7,'turn-efeef3c39f38b25da255',NULL,1,NULL,NULL,1798217315486676,NULL);
INSERT INTO "turnlog_turns" VALUES('bedrock','turn-efeef3c39f38b25da255','completed',13,13,NULL,6,'turn-f0b46699506f49b1bef9',NULL,1,NULL,NULL,1798217315486676,NULL);
INSERT INTO "turnlog_turns" VALUES('bedrock','turn-f0b46699506f49b1bef9','completed',11,11,NULL,5,'turn-a29fec866c1b2e1d3837',NULL,1,NULL,NULL,1798217315486676,NULL);
INSERT INTO "turnlog_turns" VALUES('bedrock','turn-f88c4423ded94e5b2f6a','completed',3,3,NULL,1,NULL,NULL,1,NULL,NULL,1798217315486676,NULL);
CREATE TABLE turnlog_unfinished (
    session_id TEXT NOT NULL, 
    kind TEXT NOT NULL, 
    item_id TEXT NOT NULL, 
    shadowed INTEGER NOT NULL, 
    host TEXT, 
    turn_id TEXT, 
    place INTEGER, 
    position INTEGER NOT NULL, 
    PRIMARY KEY (session_id, kind, item_id, shadowed)
)
 WITHOUT ROWID;
CREATE TABLE turnlog_workspaces (
    directory TEXT NOT NULL, 
    merged_into TEXT, 
    removed INTEGER NOT NULL, 
    PRIMARY KEY (directory)
)
 WITHOUT ROWID;
CREATE UNIQUE INDEX turnlog_events_key ON turnlog_events ("key") WHERE "key" IS NOT NULL;
CREATE UNIQUE INDEX turnlog_events_stream ON turnlog_events (stream, version);
CREATE INDEX turnlog_inputs_conflicts ON turnlog_inputs (name, session_id) WHERE name < 'current';
CREATE INDEX turnlog_copies_source ON turnlog_copies (source_id);
CREATE UNIQUE INDEX turnlog_creations_session ON turnlog_creations (session_id);
CREATE INDEX turnlog_families_activity ON turnlog_families (activity);
CREATE INDEX turnlog_families_archived ON turnlog_families (archived, activity) WHERE archived = 1;
CREATE INDEX turnlog_families_owner ON turnlog_families (owner, activity) WHERE owner IS NOT NULL;
CREATE INDEX turnlog_families_workspace ON turnlog_families (workspace, activity) WHERE workspace IS NOT NULL;
CREATE INDEX turnlog_segments_session ON turnlog_segments (session_id, revision);
CREATE INDEX turnlog_sessions_family ON turnlog_sessions (family_id);
CREATE INDEX turnlog_sessions_parent ON turnlog_sessions (parent_id) WHERE parent_id IS NOT NULL;
CREATE INDEX turnlog_sessions_workspace ON turnlog_sessions (workspace) WHERE workspace IS NOT NULL;
CREATE INDEX turnlog_spans_start ON turnlog_spans (segment, start);
CREATE INDEX turnlog_submissions_pending ON turnlog_submissions (session_id) WHERE status = 'pending';
CREATE INDEX turnlog_summaries_turn ON turnlog_summaries (session_id, turn_id);
CREATE INDEX turnlog_turns_message ON turnlog_turns (session_id, message_id) WHERE message_id IS NOT NULL;
COMMIT;
